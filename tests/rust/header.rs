#[test]
fn committed_header_matches_the_source() {
    let generated = include_str!(concat!(env!("OUT_DIR"), "/gridplay.h"));
    assert!(generated == include_str!("../../include/gridplay.h"), "run `make header`");
}
