<abi-corpus version='2.1' soname='libgridplay.so.0'>
  <elf-variable-symbols>
    <elf-symbol name='abi_gridplay_board_distribution' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='abi_gridplay_board_length' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='abi_gridplay_board_mode' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='abi_gridplay_board_quantiles' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='abi_gridplay_board_solve' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='abi_gridplay_board_solve_modulo' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='abi_gridplay_board_summary' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='abi_gridplay_board_uses' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='abi_gridplay_board_visits' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='abi_gridplay_board_win_chances' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='abi_gridplay_error_array' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='abi_gridplay_ladders_solve' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='abi_gridplay_ladders_solve_batch' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='abi_gridplay_ladders_strategy' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='abi_gridplay_ladders_to_jumps' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='abi_gridplay_maze_audit' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='abi_gridplay_maze_best_move' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='abi_gridplay_maze_chase' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='abi_gridplay_maze_check' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='abi_gridplay_maze_exploit' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='abi_gridplay_maze_fix' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='abi_gridplay_maze_gates' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='abi_gridplay_maze_play' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='abi_gridplay_maze_solve' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='abi_gridplay_maze_steps' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='abi_gridplay_status_text' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='abi_gridplay_vector_level' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='abi_gridplay_version' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
  </elf-variable-symbols>
  <abi-instr address-size='64' path='&lt;stdin&gt;' language='LANG_C11'>
    <type-decl name='char' size-in-bits='8' id='a84c031d'/>
    <array-type-def dimensions='1' type-id='a84c031d' size-in-bits='1984' id='a0c478a3'>
      <subrange length='248' type-id='f0981eeb' id='c670fc1b'/>
    </array-type-def>
    <type-decl name='double' size-in-bits='64' id='a0eb0f08'/>
    <type-decl name='int' size-in-bits='32' id='95e97e5e'/>
    <class-decl name='gridplay_board' size-in-bits='576' is-struct='yes' visibility='default' id='7de108e0'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='jumps' type-id='7ba1e1b7' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='jump_count' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='face_weights' type-id='a6370261' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='faces' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='goal' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='352'>
        <var-decl name='overshoot' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='chain' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='416'>
        <var-decl name='extra_roll_face' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='moves' type-id='c6fc9ce8' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='move_count' type-id='b59d7dce' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='gridplay_error' size-in-bits='2048' is-struct='yes' visibility='default' id='40d5b846'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='index' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='message' type-id='a0c478a3' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='gridplay_jump' size-in-bits='96' is-struct='yes' visibility='default' id='292995ac'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='source' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='target' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='kind' type-id='8f92235e' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='gridplay_length' size-in-bits='320' is-struct='yes' visibility='default' id='dae1e71c'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='mean_turns' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='variance_turns' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='mean_rounds' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='variance_rounds' type-id='a0eb0f08' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='gridplay_link' size-in-bits='96' is-struct='yes' visibility='default' id='0d9f4530'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='source' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='target' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='cost' type-id='8f92235e' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='gridplay_maze_event' size-in-bits='64' is-struct='yes' visibility='default' id='f6a71700'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='kind' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='cell' type-id='8f92235e' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='gridplay_maze_exploit_info' size-in-bits='320' is-struct='yes' visibility='default' id='df56f854'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='event_count' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='loop_start' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='start' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='224'>
        <var-decl name='target' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='gate' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='288'>
        <var-decl name='needs_luck' type-id='8f92235e' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='gridplay_maze_finding' size-in-bits='192' is-struct='yes' visibility='default' id='bd9714e5'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='gate' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='start' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='target' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='seals' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='detour' type-id='9c313c2d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='gridplay_maze_rules' size-in-bits='640' is-struct='yes' visibility='default' id='036e906f'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='step_order' type-id='d351502e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='cut_off' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='costs' type-id='1b7d11c6' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='gates' type-id='a6798dcc' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='join_lifts' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='288'>
        <var-decl name='diagonals' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='straight_cost' type-id='149c6638' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='336'>
        <var-decl name='diagonal_cost' type-id='149c6638' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='352'>
        <var-decl name='closed_cost' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='links' type-id='6914235f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='link_count' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='links_only' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='544'>
        <var-decl name='ties' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='chase' type-id='b59d7dce' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='gridplay_maze_verdict' size-in-bits='320' is-struct='yes' visibility='default' id='e2abec01'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='kind' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='is_exploitable' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='start' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='160'>
        <var-decl name='target' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='most_steps' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='224'>
        <var-decl name='gates_in_play' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='gate_count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='288'>
        <var-decl name='stranded_start' type-id='8f92235e' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='gridplay_move' size-in-bits='192' is-struct='yes' visibility='default' id='6cec8e0d'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='source' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='choice' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='target' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='turns' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='weight' type-id='a0eb0f08' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='gridplay_options' size-in-bits='320' is-struct='yes' visibility='default' id='0d9cd91e'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='threads' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='memory_limit' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='progress' type-id='4aacc700' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='context' type-id='eaa32e2f' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='gridplay_summary' size-in-bits='320' is-struct='yes' visibility='default' id='c0129798'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='mean' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='variance' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='fewest_turns' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='finish_chance' type-id='a0eb0f08' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='__int32_t' type-id='95e97e5e' id='33f57a65'/>
    <typedef-decl name='__uint16_t' type-id='f0981eec' id='253c2d2a'/>
    <typedef-decl name='__uint32_t' type-id='f0981eed' id='62f1140c'/>
    <typedef-decl name='__uint64_t' type-id='f0981eeb' id='8910171f'/>
    <typedef-decl name='__uint8_t' type-id='002ac4a6' id='c51d6389'/>
    <typedef-decl name='gridplay_board' type-id='7de108e0' id='2845d8d1'/>
    <typedef-decl name='gridplay_error' type-id='40d5b846' id='d6adb883'/>
    <typedef-decl name='gridplay_jump' type-id='292995ac' id='9f29fc77'/>
    <typedef-decl name='gridplay_length' type-id='dae1e71c' id='e11f07d3'/>
    <typedef-decl name='gridplay_link' type-id='0d9f4530' id='1e89abff'/>
    <typedef-decl name='gridplay_maze_event' type-id='f6a71700' id='a9957c4b'/>
    <typedef-decl name='gridplay_maze_exploit_info' type-id='df56f854' id='12bd888d'/>
    <typedef-decl name='gridplay_maze_finding' type-id='bd9714e5' id='abaa0e92'/>
    <typedef-decl name='gridplay_maze_rules' type-id='036e906f' id='b66fd3bc'/>
    <typedef-decl name='gridplay_maze_verdict' type-id='e2abec01' id='b09f2eda'/>
    <typedef-decl name='gridplay_move' type-id='6cec8e0d' id='2bd71ac2'/>
    <typedef-decl name='gridplay_options' type-id='0d9cd91e' id='1e6ee11f'/>
    <typedef-decl name='gridplay_status' type-id='3ff5601b' id='e805134d'/>
    <typedef-decl name='gridplay_summary' type-id='c0129798' id='52edc135'/>
    <typedef-decl name='int32_t' type-id='33f57a65' id='3ff5601b'/>
    <typedef-decl name='size_t' type-id='f0981eeb' id='b59d7dce'/>
    <typedef-decl name='uint16_t' type-id='253c2d2a' id='149c6638'/>
    <typedef-decl name='uint32_t' type-id='62f1140c' id='8f92235e'/>
    <typedef-decl name='uint64_t' type-id='8910171f' id='9c313c2d'/>
    <typedef-decl name='uint8_t' type-id='c51d6389' id='b96825af'/>
    <array-type-def dimensions='1' type-id='b96825af' size-in-bits='32' id='d351502e'>
      <subrange length='4' type-id='f0981eeb' id='16fe7105'/>
    </array-type-def>
    <type-decl name='unsigned char' size-in-bits='8' id='002ac4a6'/>
    <type-decl name='unsigned int' size-in-bits='32' id='f0981eed'/>
    <type-decl name='unsigned long int' size-in-bits='64' id='f0981eeb'/>
    <type-decl name='unsigned short int' size-in-bits='16' id='f0981eec'/>
    <pointer-type-def type-id='a84c031d' size-in-bits='64' id='26a90f95'/>
    <qualified-type-def type-id='a84c031d' const='yes' id='9b45d938'/>
    <pointer-type-def type-id='9b45d938' size-in-bits='64' id='80f4b756'/>
    <pointer-type-def type-id='403dbc71' size-in-bits='64' id='e5f872ed'/>
    <pointer-type-def type-id='59d71265' size-in-bits='64' id='73d19779'/>
    <pointer-type-def type-id='cacf0f16' size-in-bits='64' id='36b5e028'/>
    <qualified-type-def type-id='a0eb0f08' const='yes' id='c80c3491'/>
    <pointer-type-def type-id='c80c3491' size-in-bits='64' id='a6370261'/>
    <qualified-type-def type-id='2845d8d1' const='yes' id='3d12e741'/>
    <pointer-type-def type-id='3d12e741' size-in-bits='64' id='8fc24d71'/>
    <qualified-type-def type-id='d6adb883' const='yes' id='14b17cf3'/>
    <pointer-type-def type-id='14b17cf3' size-in-bits='64' id='6c67899b'/>
    <qualified-type-def type-id='9f29fc77' const='yes' id='497c45e7'/>
    <pointer-type-def type-id='497c45e7' size-in-bits='64' id='7ba1e1b7'/>
    <qualified-type-def type-id='1e89abff' const='yes' id='317aa6af'/>
    <pointer-type-def type-id='317aa6af' size-in-bits='64' id='6914235f'/>
    <qualified-type-def type-id='b66fd3bc' const='yes' id='a288570c'/>
    <pointer-type-def type-id='a288570c' size-in-bits='64' id='02a130d2'/>
    <qualified-type-def type-id='2bd71ac2' const='yes' id='3a00a052'/>
    <pointer-type-def type-id='3a00a052' size-in-bits='64' id='c6fc9ce8'/>
    <qualified-type-def type-id='1e6ee11f' const='yes' id='2bb64ccf'/>
    <pointer-type-def type-id='2bb64ccf' size-in-bits='64' id='b4fb0c7f'/>
    <qualified-type-def type-id='3ff5601b' const='yes' id='922df12b'/>
    <pointer-type-def type-id='922df12b' size-in-bits='64' id='1f526493'/>
    <qualified-type-def type-id='b59d7dce' const='yes' id='d0fa5dde'/>
    <pointer-type-def type-id='d0fa5dde' size-in-bits='64' id='ee21e71c'/>
    <qualified-type-def type-id='149c6638' const='yes' id='b01a5ac8'/>
    <pointer-type-def type-id='b01a5ac8' size-in-bits='64' id='1b7d11c6'/>
    <qualified-type-def type-id='8f92235e' const='yes' id='b9930aae'/>
    <pointer-type-def type-id='b9930aae' size-in-bits='64' id='a6798dcc'/>
    <pointer-type-def type-id='a0eb0f08' size-in-bits='64' id='7408d286'/>
    <pointer-type-def type-id='d6adb883' size-in-bits='64' id='40710d2c'/>
    <pointer-type-def type-id='9f29fc77' size-in-bits='64' id='cd59339a'/>
    <pointer-type-def type-id='e11f07d3' size-in-bits='64' id='eeef2e7a'/>
    <pointer-type-def type-id='a9957c4b' size-in-bits='64' id='41c43ce6'/>
    <pointer-type-def type-id='12bd888d' size-in-bits='64' id='adc3c982'/>
    <pointer-type-def type-id='abaa0e92' size-in-bits='64' id='ed589b75'/>
    <pointer-type-def type-id='b09f2eda' size-in-bits='64' id='629d64f9'/>
    <pointer-type-def type-id='52edc135' size-in-bits='64' id='a6ad203e'/>
    <pointer-type-def type-id='3ff5601b' size-in-bits='64' id='4aafb922'/>
    <pointer-type-def type-id='b59d7dce' size-in-bits='64' id='78c01427'/>
    <pointer-type-def type-id='b52bebd8' size-in-bits='64' id='6851202a'/>
    <pointer-type-def type-id='5a12c809' size-in-bits='64' id='4b79a76d'/>
    <pointer-type-def type-id='ef3cec12' size-in-bits='64' id='6e21339c'/>
    <pointer-type-def type-id='0dcc928d' size-in-bits='64' id='76280531'/>
    <pointer-type-def type-id='5b7ea5f4' size-in-bits='64' id='d2feacae'/>
    <pointer-type-def type-id='888fd339' size-in-bits='64' id='d182218d'/>
    <pointer-type-def type-id='6bf80625' size-in-bits='64' id='f1291be9'/>
    <pointer-type-def type-id='35b83c2a' size-in-bits='64' id='6ca1ad8c'/>
    <pointer-type-def type-id='cb1eb0f6' size-in-bits='64' id='34795628'/>
    <pointer-type-def type-id='f04d08a9' size-in-bits='64' id='d69de9ed'/>
    <pointer-type-def type-id='8e148154' size-in-bits='64' id='c7630cce'/>
    <pointer-type-def type-id='db669b85' size-in-bits='64' id='d5587d41'/>
    <pointer-type-def type-id='b5a7523a' size-in-bits='64' id='ef0c6fcc'/>
    <pointer-type-def type-id='46255fe5' size-in-bits='64' id='e58eff71'/>
    <pointer-type-def type-id='9b0087b5' size-in-bits='64' id='8d70ad39'/>
    <pointer-type-def type-id='837ad845' size-in-bits='64' id='2b2b3c29'/>
    <pointer-type-def type-id='96d1cb9c' size-in-bits='64' id='438317ce'/>
    <pointer-type-def type-id='74371625' size-in-bits='64' id='d6d3b869'/>
    <pointer-type-def type-id='af474103' size-in-bits='64' id='6e8fcaaf'/>
    <pointer-type-def type-id='82718d38' size-in-bits='64' id='fe043bca'/>
    <pointer-type-def type-id='475f3aad' size-in-bits='64' id='59c79cb9'/>
    <pointer-type-def type-id='97a4099d' size-in-bits='64' id='791ceb69'/>
    <pointer-type-def type-id='662663be' size-in-bits='64' id='4aacc700'/>
    <pointer-type-def type-id='8f92235e' size-in-bits='64' id='90421557'/>
    <pointer-type-def type-id='9c313c2d' size-in-bits='64' id='5d6479ae'/>
    <pointer-type-def type-id='b96825af' size-in-bits='64' id='ae3e8ca6'/>
    <pointer-type-def type-id='48b5725f' size-in-bits='64' id='eaa32e2f'/>
    <type-decl name='void' id='48b5725f'/>
    <var-decl name='abi_gridplay_board_distribution' type-id='438317ce' mangled-name='abi_gridplay_board_distribution' visibility='default' elf-symbol-id='abi_gridplay_board_distribution'/>
    <var-decl name='abi_gridplay_board_length' type-id='d5587d41' mangled-name='abi_gridplay_board_length' visibility='default' elf-symbol-id='abi_gridplay_board_length'/>
    <var-decl name='abi_gridplay_board_mode' type-id='8d70ad39' mangled-name='abi_gridplay_board_mode' visibility='default' elf-symbol-id='abi_gridplay_board_mode'/>
    <var-decl name='abi_gridplay_board_quantiles' type-id='e58eff71' mangled-name='abi_gridplay_board_quantiles' visibility='default' elf-symbol-id='abi_gridplay_board_quantiles'/>
    <var-decl name='abi_gridplay_board_solve' type-id='c7630cce' mangled-name='abi_gridplay_board_solve' visibility='default' elf-symbol-id='abi_gridplay_board_solve'/>
    <var-decl name='abi_gridplay_board_solve_modulo' type-id='d6d3b869' mangled-name='abi_gridplay_board_solve_modulo' visibility='default' elf-symbol-id='abi_gridplay_board_solve_modulo'/>
    <var-decl name='abi_gridplay_board_summary' type-id='2b2b3c29' mangled-name='abi_gridplay_board_summary' visibility='default' elf-symbol-id='abi_gridplay_board_summary'/>
    <var-decl name='abi_gridplay_board_uses' type-id='8d70ad39' mangled-name='abi_gridplay_board_uses' visibility='default' elf-symbol-id='abi_gridplay_board_uses'/>
    <var-decl name='abi_gridplay_board_visits' type-id='8d70ad39' mangled-name='abi_gridplay_board_visits' visibility='default' elf-symbol-id='abi_gridplay_board_visits'/>
    <var-decl name='abi_gridplay_board_win_chances' type-id='ef0c6fcc' mangled-name='abi_gridplay_board_win_chances' visibility='default' elf-symbol-id='abi_gridplay_board_win_chances'/>
    <var-decl name='abi_gridplay_error_array' type-id='73d19779' mangled-name='abi_gridplay_error_array' visibility='default' elf-symbol-id='abi_gridplay_error_array'/>
    <var-decl name='abi_gridplay_ladders_solve' type-id='6e8fcaaf' mangled-name='abi_gridplay_ladders_solve' visibility='default' elf-symbol-id='abi_gridplay_ladders_solve'/>
    <var-decl name='abi_gridplay_ladders_solve_batch' type-id='791ceb69' mangled-name='abi_gridplay_ladders_solve_batch' visibility='default' elf-symbol-id='abi_gridplay_ladders_solve_batch'/>
    <var-decl name='abi_gridplay_ladders_strategy' type-id='fe043bca' mangled-name='abi_gridplay_ladders_strategy' visibility='default' elf-symbol-id='abi_gridplay_ladders_strategy'/>
    <var-decl name='abi_gridplay_ladders_to_jumps' type-id='59c79cb9' mangled-name='abi_gridplay_ladders_to_jumps' visibility='default' elf-symbol-id='abi_gridplay_ladders_to_jumps'/>
    <var-decl name='abi_gridplay_maze_audit' type-id='f1291be9' mangled-name='abi_gridplay_maze_audit' visibility='default' elf-symbol-id='abi_gridplay_maze_audit'/>
    <var-decl name='abi_gridplay_maze_best_move' type-id='d2feacae' mangled-name='abi_gridplay_maze_best_move' visibility='default' elf-symbol-id='abi_gridplay_maze_best_move'/>
    <var-decl name='abi_gridplay_maze_chase' type-id='6851202a' mangled-name='abi_gridplay_maze_chase' visibility='default' elf-symbol-id='abi_gridplay_maze_chase'/>
    <var-decl name='abi_gridplay_maze_check' type-id='6ca1ad8c' mangled-name='abi_gridplay_maze_check' visibility='default' elf-symbol-id='abi_gridplay_maze_check'/>
    <var-decl name='abi_gridplay_maze_exploit' type-id='34795628' mangled-name='abi_gridplay_maze_exploit' visibility='default' elf-symbol-id='abi_gridplay_maze_exploit'/>
    <var-decl name='abi_gridplay_maze_fix' type-id='d182218d' mangled-name='abi_gridplay_maze_fix' visibility='default' elf-symbol-id='abi_gridplay_maze_fix'/>
    <var-decl name='abi_gridplay_maze_gates' type-id='6e21339c' mangled-name='abi_gridplay_maze_gates' visibility='default' elf-symbol-id='abi_gridplay_maze_gates'/>
    <var-decl name='abi_gridplay_maze_play' type-id='d69de9ed' mangled-name='abi_gridplay_maze_play' visibility='default' elf-symbol-id='abi_gridplay_maze_play'/>
    <var-decl name='abi_gridplay_maze_solve' type-id='4b79a76d' mangled-name='abi_gridplay_maze_solve' visibility='default' elf-symbol-id='abi_gridplay_maze_solve'/>
    <var-decl name='abi_gridplay_maze_steps' type-id='76280531' mangled-name='abi_gridplay_maze_steps' visibility='default' elf-symbol-id='abi_gridplay_maze_steps'/>
    <var-decl name='abi_gridplay_status_text' type-id='36b5e028' mangled-name='abi_gridplay_status_text' visibility='default' elf-symbol-id='abi_gridplay_status_text'/>
    <var-decl name='abi_gridplay_vector_level' type-id='e5f872ed' mangled-name='abi_gridplay_vector_level' visibility='default' elf-symbol-id='abi_gridplay_vector_level'/>
    <var-decl name='abi_gridplay_version' type-id='e5f872ed' mangled-name='abi_gridplay_version' visibility='default' elf-symbol-id='abi_gridplay_version'/>
    <function-type size-in-bits='64' id='403dbc71'>
      <return type-id='80f4b756'/>
    </function-type>
    <function-type size-in-bits='64' id='59d71265'>
      <parameter type-id='6c67899b'/>
      <return type-id='80f4b756'/>
    </function-type>
    <function-type size-in-bits='64' id='cacf0f16'>
      <parameter type-id='e805134d'/>
      <return type-id='80f4b756'/>
    </function-type>
    <function-type size-in-bits='64' id='b52bebd8'>
      <parameter type-id='80f4b756'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='02a130d2'/>
      <parameter type-id='b4fb0c7f'/>
      <parameter type-id='ed589b75'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='78c01427'/>
      <parameter type-id='40710d2c'/>
      <return type-id='e805134d'/>
    </function-type>
    <function-type size-in-bits='64' id='5a12c809'>
      <parameter type-id='80f4b756'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='02a130d2'/>
      <parameter type-id='b4fb0c7f'/>
      <parameter type-id='4aafb922'/>
      <parameter type-id='40710d2c'/>
      <return type-id='e805134d'/>
    </function-type>
    <function-type size-in-bits='64' id='ef3cec12'>
      <parameter type-id='80f4b756'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='02a130d2'/>
      <parameter type-id='b4fb0c7f'/>
      <parameter type-id='90421557'/>
      <parameter type-id='40710d2c'/>
      <return type-id='e805134d'/>
    </function-type>
    <function-type size-in-bits='64' id='0dcc928d'>
      <parameter type-id='80f4b756'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='02a130d2'/>
      <parameter type-id='b4fb0c7f'/>
      <parameter type-id='ae3e8ca6'/>
      <parameter type-id='40710d2c'/>
      <return type-id='e805134d'/>
    </function-type>
    <function-type size-in-bits='64' id='5b7ea5f4'>
      <parameter type-id='80f4b756'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='02a130d2'/>
      <parameter type-id='1f526493'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='78c01427'/>
      <parameter type-id='26a90f95'/>
      <parameter type-id='40710d2c'/>
      <return type-id='e805134d'/>
    </function-type>
    <function-type size-in-bits='64' id='888fd339'>
      <parameter type-id='80f4b756'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='02a130d2'/>
      <parameter type-id='ee21e71c'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='b4fb0c7f'/>
      <parameter type-id='26a90f95'/>
      <parameter type-id='40710d2c'/>
      <return type-id='e805134d'/>
    </function-type>
    <function-type size-in-bits='64' id='6bf80625'>
      <parameter type-id='80f4b756'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='02a130d2'/>
      <parameter type-id='ee21e71c'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='b4fb0c7f'/>
      <parameter type-id='ed589b75'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='78c01427'/>
      <parameter type-id='40710d2c'/>
      <return type-id='e805134d'/>
    </function-type>
    <function-type size-in-bits='64' id='35b83c2a'>
      <parameter type-id='80f4b756'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='02a130d2'/>
      <parameter type-id='ee21e71c'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='b4fb0c7f'/>
      <parameter type-id='4aafb922'/>
      <parameter type-id='629d64f9'/>
      <parameter type-id='40710d2c'/>
      <return type-id='e805134d'/>
    </function-type>
    <function-type size-in-bits='64' id='cb1eb0f6'>
      <parameter type-id='80f4b756'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='02a130d2'/>
      <parameter type-id='ee21e71c'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='b4fb0c7f'/>
      <parameter type-id='41c43ce6'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='ae3e8ca6'/>
      <parameter type-id='adc3c982'/>
      <parameter type-id='40710d2c'/>
      <return type-id='e805134d'/>
    </function-type>
    <function-type size-in-bits='64' id='f04d08a9'>
      <parameter type-id='80f4b756'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='02a130d2'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='b4fb0c7f'/>
      <parameter type-id='41c43ce6'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='78c01427'/>
      <parameter type-id='78c01427'/>
      <parameter type-id='40710d2c'/>
      <return type-id='e805134d'/>
    </function-type>
    <function-type size-in-bits='64' id='8e148154'>
      <parameter type-id='8fc24d71'/>
      <parameter type-id='b4fb0c7f'/>
      <parameter type-id='7408d286'/>
      <parameter type-id='ae3e8ca6'/>
      <parameter type-id='40710d2c'/>
      <return type-id='e805134d'/>
    </function-type>
    <function-type size-in-bits='64' id='db669b85'>
      <parameter type-id='8fc24d71'/>
      <parameter type-id='a6798dcc'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='a6370261'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='b4fb0c7f'/>
      <parameter type-id='eeef2e7a'/>
      <parameter type-id='7408d286'/>
      <parameter type-id='40710d2c'/>
      <return type-id='e805134d'/>
    </function-type>
    <function-type size-in-bits='64' id='b5a7523a'>
      <parameter type-id='8fc24d71'/>
      <parameter type-id='a6798dcc'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='b4fb0c7f'/>
      <parameter type-id='7408d286'/>
      <parameter type-id='40710d2c'/>
      <return type-id='e805134d'/>
    </function-type>
    <function-type size-in-bits='64' id='46255fe5'>
      <parameter type-id='8fc24d71'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='a6370261'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='b4fb0c7f'/>
      <parameter type-id='7408d286'/>
      <parameter type-id='40710d2c'/>
      <return type-id='e805134d'/>
    </function-type>
    <function-type size-in-bits='64' id='9b0087b5'>
      <parameter type-id='8fc24d71'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='b4fb0c7f'/>
      <parameter type-id='7408d286'/>
      <parameter type-id='40710d2c'/>
      <return type-id='e805134d'/>
    </function-type>
    <function-type size-in-bits='64' id='837ad845'>
      <parameter type-id='8fc24d71'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='b4fb0c7f'/>
      <parameter type-id='a6ad203e'/>
      <parameter type-id='40710d2c'/>
      <return type-id='e805134d'/>
    </function-type>
    <function-type size-in-bits='64' id='74371625'>
      <parameter type-id='8fc24d71'/>
      <parameter type-id='9c313c2d'/>
      <parameter type-id='b4fb0c7f'/>
      <parameter type-id='5d6479ae'/>
      <parameter type-id='40710d2c'/>
      <return type-id='e805134d'/>
    </function-type>
    <function-type size-in-bits='64' id='96d1cb9c'>
      <parameter type-id='8fc24d71'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='b4fb0c7f'/>
      <parameter type-id='7408d286'/>
      <parameter type-id='7408d286'/>
      <parameter type-id='40710d2c'/>
      <return type-id='e805134d'/>
    </function-type>
    <function-type size-in-bits='64' id='af474103'>
      <parameter type-id='1f526493'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='7408d286'/>
      <parameter type-id='40710d2c'/>
      <return type-id='e805134d'/>
    </function-type>
    <function-type size-in-bits='64' id='82718d38'>
      <parameter type-id='1f526493'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='7408d286'/>
      <parameter type-id='ae3e8ca6'/>
      <parameter type-id='40710d2c'/>
      <return type-id='e805134d'/>
    </function-type>
    <function-type size-in-bits='64' id='475f3aad'>
      <parameter type-id='1f526493'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='cd59339a'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='78c01427'/>
      <parameter type-id='40710d2c'/>
      <return type-id='e805134d'/>
    </function-type>
    <function-type size-in-bits='64' id='97a4099d'>
      <parameter type-id='1f526493'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='b4fb0c7f'/>
      <parameter type-id='7408d286'/>
      <parameter type-id='40710d2c'/>
      <return type-id='e805134d'/>
    </function-type>
    <function-type size-in-bits='64' id='662663be'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='a0eb0f08'/>
      <return type-id='3ff5601b'/>
    </function-type>
  </abi-instr>
</abi-corpus>
