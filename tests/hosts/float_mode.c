// Every call gives its usual answer under a host's traps, rounding and flushing, and leaves them be.
#include <fenv.h>

#include "calls.h"
#include "check.h"

#if defined(__x86_64__) || defined(__i386__)

// From the top: the x87's flags, its control word, and the SSE's control and flags.
static uint64_t read_mode(void) {
    uint32_t sse;
    uint16_t control, status;
    __asm__ volatile("stmxcsr %0; fnstcw %1; fnstsw %2" : "=m"(sse), "=m"(control), "=m"(status));
    return (uint64_t)(status & 0x3f) << 48 | (uint64_t)control << 32 | sse;
}

static void write_mode(uint64_t mode) {
    uint32_t sse = (uint32_t)mode;
    struct {
        uint32_t control, status, rest[5];
    } x87;
    __asm__ volatile("fnstenv %0" : "=m"(x87));
    x87.control = (uint16_t)(mode >> 32);
    x87.status = (uint16_t)(mode >> 48);
    __asm__ volatile("ldmxcsr %0; fldenv %1" : : "m"(sse), "m"(x87));
}

static const uint64_t standard = 0x037f00001f80, every_trap = 0x034000000000,
                      round_up_and_flush = 0x087f0000dfc0, divided_by_zero = 0x04037f00001f84;

#elif defined(__aarch64__)

// The flags, above the control register.
static uint64_t read_mode(void) {
    uint64_t control, flags;
    __asm__ volatile("mrs %0, fpcr\n mrs %1, fpsr" : "=r"(control), "=r"(flags));
    return flags << 32 | control;
}

static void write_mode(uint64_t mode) {
    __asm__ volatile("msr fpcr, %0\n msr fpsr, %1" : : "r"(mode & UINT32_MAX), "r"(mode >> 32));
}

static const uint64_t standard = 0, every_trap = 0x9f00, round_up_and_flush = 0x1400000,
                      divided_by_zero = 0x200000000;

#endif

static uint64_t host_mode;
static Answer answer;

static int32_t expect_the_hosts_mode(void *context, double fraction) {
    (void)context, (void)fraction;
    CHECK(read_mode() == host_mode);
    return 0;
}

static void call_everything_under(uint64_t mode) {
    const gridplay_options options = {sizeof options, 2, 0, expect_the_hosts_mode, NULL};
    const int32_t flat[8] = {0};
    write_mode(mode);
    // A processor may lack some of the bits.
    host_mode = read_mode();
    for (Call which = 0; which < CALLS; which++) {
        CHECK(call(which, &options, &answer, NULL) == GRIDPLAY_OK);
        CHECK(read_mode() == host_mode);
        CHECK(is_expected(which, &answer));
    }
    CHECK(gridplay_ladders_solve(flat, 1, 8, NULL, NULL) == GRIDPLAY_NULL_POINTER);
    CHECK(read_mode() == host_mode);
    write_mode(standard);
}

static void no_call_raises_a_flag(void) {
    CHECK(prepare_calls());
    call_everything_under(standard);
}

static void no_call_clears_a_flag(void) { call_everything_under(divided_by_zero); }

static void no_call_springs_a_trap(void) { call_everything_under(every_trap); }

static void rounding_and_flushing_change_no_answer(void) {
    call_everything_under(round_up_and_flush);
}

static int32_t round_down(void *context, double fraction) {
    (void)context, (void)fraction;
    return fesetround(FE_DOWNWARD);
}

static void a_change_made_by_the_callback_is_kept(void) {
    const gridplay_options options = {.struct_size = sizeof options, .progress = round_down};
    CHECK(call(BATCH, &options, &answer, NULL) == GRIDPLAY_OK && is_expected(BATCH, &answer));
    CHECK(fegetround() == FE_DOWNWARD);
    write_mode(standard);
}

int main(void) {
    RUN(no_call_raises_a_flag);
    RUN(no_call_clears_a_flag);
    RUN(no_call_springs_a_trap);
    RUN(rounding_and_flushing_change_no_answer);
    RUN(a_change_made_by_the_callback_is_kept);
    return report();
}
