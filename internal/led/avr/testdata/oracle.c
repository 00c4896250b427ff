// Runs a flash image on simavr, for the tests to compare with.
//   oracle trace FILE STEPS   writes r0-r31, SREG, SP, PC and the cycle after each instruction
//   oracle time FILE CYCLES   prints the nanoseconds that they took
#include <simavr/sim_avr.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static void quiet(avr_t *avr, const int level, const char *format, va_list args) {}
static void stay_awake(avr_t *avr, avr_cycle_count_t cycles) {}

static long long nanoseconds(void) {
	struct timespec t;
	clock_gettime(CLOCK_MONOTONIC, &t);
	return t.tv_sec * 1000000000LL + t.tv_nsec;
}

int main(int argc, char **argv) {
	avr_global_logger_set(quiet);
	avr_t *avr = avr_make_mcu_by_name("atmega328p");
	FILE *image = argc == 4 ? fopen(argv[2], "rb") : NULL;
	if (!avr || !image || avr_init(avr) || !fread(avr->flash, 1, 32768, image))
		return 2;
	avr->frequency = 16000000;
	avr->codeend = avr->flashend;
	avr->sleep = stay_awake;
	long long n = atoll(argv[3]), start = nanoseconds();
	if (strcmp(argv[1], "time") == 0) {
		while (avr->cycle < n)
			if (avr_run(avr) >= cpu_Done)
				return 3;
		printf("%lld", nanoseconds() - start);
		return 0;
	}
	while (n--) {
		avr_run(avr);
		int sreg = 0, pc = avr->pc / 2;
		for (int i = 0; i < 8; i++)
			sreg |= !!avr->sreg[i] << i;
		unsigned char rest[] = {sreg, avr->data[R_SPL], avr->data[R_SPH], pc, pc >> 8, avr->cycle, avr->cycle >> 8};
		fwrite(avr->data, 1, 32, stdout);
		fwrite(rest, 1, sizeof rest, stdout);
	}
	return 0;
}
