# The `ladders` program, as people use it.
source "$(dirname "$0")/common.sh"

cases_have_their_answers() {
    for level in avx512 avx2 baseline; do
        for input in tests/cases/ladders/*.in; do
            GRIDPLAY_VECTOR_LEVEL=$level ladders "$input" | diff - "${input%.in}.out"
        done
    done
}

saving_changes_nothing() {
    same_from_a_spreadsheet ladders tests/cases/ladders/sample3.in \
        '1i# heights' 's/$/ # a row/' '1ic0,c1,c2,c3,c4,c5,c6,c7,c8,c9' 's/.*/[&],/'
}

a_full_disk_is_an_error() {
    refuses '' 'cannot write' sh -c "ladders $samples/ladders.txt > /dev/full"
}

ladders_take_other_sizes() {
    echo 0 0 0 0 0 0 0 0 | ladders --size 1x8 | holds 7.0000000000
    refuses '0 0\n0 0\n' 'line 1: expected 10 heights but found 2' ladders
    refuses '' 'must look like' ladders --size 10
    refuses '' 'number of rows must be from 1' ladders --size 0x5
    refuses '' 'past the limit' ladders --size 100000x100000
}

bad_ladders_are_placed() {
    local small=(ladders --size 2x2)
    refuses '0 0\n' 'line 2: the input ends after 1 of 2 rows' "${small[@]}"
    refuses '0 0\n\n0 0 0\n' 'line 3: expected 2 heights but found 3' "${small[@]}"
    refuses '0,\n0,0\n' 'line 1: expected 2 heights but found 1' "${small[@]}"
    refuses '0 0\n0 0\n0 0\n' 'line 3: there are more than 2 rows' "${small[@]}"
    refuses '0 0\n0 1.5\n' "line 2: a height must be a whole number, not '1.5'" "${small[@]}"
    refuses '0 0\n0 0x1\n' "line 2: a height must be a whole number, not '0x1'" "${small[@]}"
    refuses '0 0\nnan nan\n' "line 2: a height must be a whole number, not 'nan'" "${small[@]}"
    refuses '0 0\n#REF!,0\n0 0\n' "line 2: '#REF!' is a spreadsheet's error" "${small[@]}"
    refuses '0 0\n0 -1\n' 'line 2: a height must be from 0' "${small[@]}"
    refuses '0 0\n0 99999999999999999999\n' 'line 2: a height must be from 0' "${small[@]}"
    refuses '\n0 0\n0 2\n' 'line 3: counting from 0, row 1, column 1' "${small[@]}"
    refuses '0 0\n1 0\n' 'upside down' "${small[@]}"
}

run has_manners ladders
run cases_have_their_answers
run saving_changes_nothing
run a_full_disk_is_an_error
run ladders_take_other_sizes
run bad_ladders_are_placed
report
