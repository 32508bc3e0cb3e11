/* dialc as a library. docs/library.md describes the JSON that crosses this interface.
 *
 * Text is UTF-8. Each call that returns a status also sets `*out` to a string that ends in a NUL,
 * which the caller passes to dialc_free: the result after DIALC_OK, and otherwise the JSON object
 * {"code", "message", "diagnostics", "feedback"}. `*out` is NULL only when memory has run out.
 * Pass NULL for `out` to drop the string.
 *
 * Any number of threads may use a compiler at once. Any other handle is for one thread at a time.
 * Handles may be freed in any order. A call needs up to 512 KiB of stack.
 *
 * The library keeps no state outside its handles, starts no thread, installs no signal handler,
 * opens only the files that it is told to, and never ends the process. */
#ifndef DIALC_H
#define DIALC_H

/* NOLINTBEGIN(readability-identifier-naming,modernize-use-using,performance-enum-size): C. */
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

typedef enum dialc_status {
  DIALC_OK = 0,
  /* "refused": the reply has faults, which `diagnostics` and `feedback` give. */
  DIALC_REFUSED = 1,
  /* "bad-argument": a null handle, an unknown option, a wrong type, a file that cannot be read. */
  DIALC_BAD_ARGUMENT = 2,
  /* "bad-call": a wrong answer, or a call out of order. Nothing has changed. */
  DIALC_BAD_CALL = 3,
  /* "bad-save": a saved turn or conversation is damaged, or from a newer dialc. */
  DIALC_BAD_SAVE = 4,
  /* "limit": memory ran out, or a turn loops too long. That stream or turn cannot go on. */
  DIALC_LIMIT = 5,
  /* "internal": a fault of dialc's own. That stream or turn cannot go on. */
  DIALC_INTERNAL = 6
} dialc_status;

/* Bytes that the caller owns, and that need to live only during the call. */
typedef struct dialc_text {
  const char *data;
  size_t size;
} dialc_text;

/* A C string as text. NULL is the empty text, which as `options` means none. */
static inline dialc_text dialc_string(const char *string) {
  dialc_text text = {string, string ? strlen(string) : 0};
  return text;
}

/* Milliseconds since 1970, by the caller's clock. */
typedef int64_t dialc_time;

typedef struct dialc_compiler dialc_compiler;
typedef struct dialc_stream dialc_stream;
typedef struct dialc_turn dialc_turn;
typedef struct dialc_conversation dialc_conversation;

/* "0.3.0". Not to be freed. */
const char *dialc_version(void);
/* This and the other functions that free take NULL too. */
void dialc_free(char *string);

/* Compilers. Each `options` is a JSON object, or empty. */

/* `*out` is a JSON array of warnings about the description of the host. */
dialc_status dialc_compiler_new(dialc_text options, dialc_compiler **compiler, char **out);
void dialc_compiler_free(dialc_compiler *compiler);

/* The system prompt that teaches a model to write turns for this host, as text. */
dialc_status dialc_prompt(const dialc_compiler *compiler, dialc_text options, char **out);
/* {"ok", "diagnostics", "feedback"}. The status is DIALC_OK for a reply with faults too. If safe
 * fixes leave no error, "mended" is the text that dialc_start would take. */
dialc_status dialc_check(const dialc_compiler *compiler, dialc_text reply, dialc_text options,
                         char **out);
/* The same, with "prose", and with "plan" if the reply is ok. */
dialc_status dialc_plan(const dialc_compiler *compiler, dialc_text reply, dialc_text options,
                        char **out);
/* These three give {"text", "diagnostics"}. */
dialc_status dialc_format(const dialc_compiler *compiler, dialc_text reply, char **out);
/* `format` is "dot" or "mermaid". */
dialc_status dialc_graph(const dialc_compiler *compiler, dialc_text reply, dialc_text format,
                         dialc_text options, char **out);
/* `target` is "dial", "wuce" or "wuce-xml". */
dialc_status dialc_convert(const dialc_compiler *compiler, dialc_text source, dialc_text target,
                           dialc_text options, char **out);
/* Runs `tests`, the text of a .dial-test.toml, and no step. Gives what `dialc test --format=json`
 * prints, with "report" as text, and "updatedTests" if the option "update" has changed them. */
dialc_status dialc_test(const dialc_compiler *compiler, dialc_text turn, dialc_text tests,
                        dialc_text options, char **out);
/* {"same", "changes", "text", "markdown"}: what `dialc diff` says of two texts, DIAL or WUCE. A
 * text that is not ok is refused, and its diagnostics have the file "<before>" or "<after>". */
dialc_status dialc_diff(const dialc_compiler *compiler, dialc_text before, dialc_text after,
                        dialc_text options, char **out);

/* Streams: a reply as it arrives. Events are for display only. */

dialc_status dialc_stream_new(const dialc_compiler *compiler, dialc_text options,
                              dialc_stream **stream, char **out);
void dialc_stream_free(dialc_stream *stream);
/* A JSON array of events. The chunk may end anywhere, inside a character too. */
dialc_status dialc_stream_push(dialc_stream *stream, dialc_text chunk, char **out);
/* Says that no chunk follows, and gives the events that were held back in case one did. */
dialc_status dialc_stream_flush(dialc_stream *stream, char **out);
/* What dialc_plan gives for the whole reply. No call may follow. */
dialc_status dialc_stream_end(dialc_stream *stream, char **out);

/* Turns: the caller takes tasks, does them, and reports how they ended. */

dialc_status dialc_start(const dialc_compiler *compiler, dialc_text reply, dialc_text options,
                         dialc_turn **turn, char **out);
/* `saved` is what dialc_turn_save gave. */
dialc_status dialc_resume(const dialc_compiler *compiler, dialc_text saved, dialc_text options,
                          dialc_turn **turn, char **out);
void dialc_turn_free(dialc_turn *turn);

/* A JSON array of the tasks that have become ready. Each comes once. */
dialc_status dialc_turn_next(dialc_turn *turn, dialc_time now, char **out);
/* For an `ask` or a `consent` task. `answer` is a JSON value, such as "\"yes\"". */
dialc_status dialc_turn_answer(dialc_turn *turn, dialc_text node, dialc_text answer, dialc_time now,
                               char **out);
/* For a `step` or an `action` task. `result` is a JSON object, such as {"ok": true}. */
dialc_status dialc_turn_finish(dialc_turn *turn, dialc_text node, dialc_text result, char **out);
/* The same, from the JSON value that a handler returned. For a step that is null, its output, or a
 * result. For an action it is the output, which fails it only by "ok": false or "isError": true.
 * For a `syntax` task it is an array with a message or null for each script. For an `interrupted`
 * task it is a result, "retry" or null. */
dialc_status dialc_turn_returned(dialc_turn *turn, dialc_text node, dialc_text value, char **out);
/* Has an interrupted task handed out again. */
dialc_status dialc_turn_retry(dialc_turn *turn, dialc_text node, char **out);
/* Fires one of the host's events. */
dialc_status dialc_turn_fire(dialc_turn *turn, dialc_text event, char **out);
/* Ends a `save` task. If the save failed, call dialc_turn_stop first. */
dialc_status dialc_turn_saved(dialc_turn *turn, char **out);
/* Nothing more starts. What is still at work gets a `cancel` task, and may still be finished. */
dialc_status dialc_turn_stop(dialc_turn *turn, char **out);
/* These two give the context that a step or an action sees, by the task's `contextVersion`: as a
 * JSON object of its keys, and as one of DIAL_ variables for a process. */
dialc_status dialc_turn_context_at(dialc_turn *turn, int64_t version, char **out);
dialc_status dialc_turn_variables_at(dialc_turn *turn, int64_t version, char **out);
/* {"status", "waiting", "needsReply", "deadline"} */
dialc_status dialc_turn_state(dialc_turn *turn, char **out);
/* For each act and step: [{"node", "state", "missing", "outcome", "positive", "error"}] */
dialc_status dialc_turn_nodes(dialc_turn *turn, char **out);
/* Only the deadline, or the empty text. This takes no longer for a large turn. */
dialc_status dialc_turn_deadline(dialc_turn *turn, char **out);
/* A JSON object of the context's keys, less secrets, to start the next turn with. */
dialc_status dialc_turn_context(dialc_turn *turn, char **out);
/* What has happened, as a DIAL envelope for the model. */
dialc_status dialc_turn_reply(dialc_turn *turn, char **out);
dialc_status dialc_turn_save(dialc_turn *turn, char **out);

/* Conversations: the loop around turns. docs/conversation.md has the options and the events. Give
 * each new one an `id` of its own, and "handles": ["save"] to get `save` tasks. */

dialc_status dialc_conversation_new(const dialc_compiler *compiler, dialc_text options,
                                    dialc_conversation **chat, char **out);
void dialc_conversation_free(dialc_conversation *chat);
/* These three begin a call, which lasts until dialc_conversation_next has given an `end` event. */
dialc_status dialc_conversation_send(dialc_conversation *chat, dialc_text text, char **out);
dialc_status dialc_conversation_answer(dialc_conversation *chat, dialc_text id, dialc_text answer,
                                       dialc_time now, char **out);
dialc_status dialc_conversation_resume(dialc_conversation *chat, char **out);
/* So does this, but its call only saves. `events` is a JSON array of the last call's events that
 * nobody read. The next call gives the texts among them first. */
dialc_status dialc_conversation_unread(dialc_conversation *chat, dialc_text events, char **out);
/* A JSON array of tasks, each with a `type`: "event", "model", "step", "action", "syntax", "cancel"
 * or "save". Call it after each report, and at the deadline, which may be the empty text. */
dialc_status dialc_conversation_next(dialc_conversation *chat, dialc_time now, char **out);
dialc_status dialc_conversation_deadline(dialc_conversation *chat, char **out);
/* For a `model` task: a chunk of the reply; and its end, with all of the text that was not pushed.
 */
dialc_status dialc_conversation_push(dialc_conversation *chat, dialc_text id, dialc_text chunk,
                                     char **out);
dialc_status dialc_conversation_replied(dialc_conversation *chat, dialc_text id, dialc_text text,
                                        char **out);
/* As for a turn. A `model` task that has failed is finished with {"ok": false, "error": TEXT}. */
dialc_status dialc_conversation_finish(dialc_conversation *chat, dialc_text id, dialc_text result,
                                       char **out);
dialc_status dialc_conversation_returned(dialc_conversation *chat, dialc_text id, dialc_text value,
                                         char **out);
/* A `save` task is to store what the first of these gives. It ends by one of the other two. */
dialc_status dialc_conversation_save(dialc_conversation *chat, char **out);
dialc_status dialc_conversation_saved(dialc_conversation *chat, char **out);
dialc_status dialc_conversation_unsaved(dialc_conversation *chat, char **out);
/* The model is not called again in this call, since nobody reads its events. */
dialc_status dialc_conversation_pause(dialc_conversation *chat, char **out);
/* Nothing more starts in this call. Once all work is reported, it ends with the status "stopped".
 * After dialc_conversation_abandon it does not wait for that. */
dialc_status dialc_conversation_stop(dialc_conversation *chat, char **out);
dialc_status dialc_conversation_abandon(dialc_conversation *chat, char **out);
/* As for a turn. */
dialc_status dialc_conversation_context_at(dialc_conversation *chat, int64_t version, char **out);
dialc_status dialc_conversation_variables_at(dialc_conversation *chat, int64_t version, char **out);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif
/* NOLINTEND(readability-identifier-naming,modernize-use-using,performance-enum-size) */

#endif
