/* Checks a reply, and takes its turn. Build it with: cc embed.c $(pkg-config --cflags --libs dialc) */
#include <dialc.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static const char reply[] =
    "<dial><dial-ask id='more' response-type='confirm' yield='more:yes more:no'>More tea?</dial-ask>"
    "<dial-inform observe='more:yes'>Here you are.</dial-inform></dial>";

/* Prints what a call gave, and ends the program if the call failed. */
static void report(dialc_status status, char **out) {
  if (*out && **out)
    puts(*out);
  dialc_free(*out);
  if (status != DIALC_OK)
    exit(1);
}

int main(void) {
  const dialc_text none = dialc_string(NULL);
  const dialc_time now = (dialc_time)time(NULL) * 1000;
  dialc_compiler *compiler;
  dialc_turn *turn;
  char *out;

  if (dialc_compiler_new(none, &compiler, NULL) != DIALC_OK)
    return 1;
  report(dialc_check(compiler, dialc_string(reply), none, &out), &out);
  report(dialc_start(compiler, dialc_string(reply), none, &turn, &out), &out);
  report(dialc_turn_next(turn, now, &out), &out);
  report(dialc_turn_answer(turn, dialc_string("more"), dialc_string("\"yes\""), now, &out), &out);
  report(dialc_turn_next(turn, now, &out), &out);
  report(dialc_turn_state(turn, &out), &out);
  dialc_turn_free(turn);
  dialc_compiler_free(compiler);
  return 0;
}
