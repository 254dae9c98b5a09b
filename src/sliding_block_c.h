/* The sliding_block solver for C99, and so for every language that can call C. The manual page
 * sliding_block(3) has examples. */
#ifndef SLIDING_BLOCK_C_H
#define SLIDING_BLOCK_C_H

#ifdef __ELF__
#pragma GCC visibility push(default)
#endif
#ifdef __cplusplus
extern "C" {
#endif

/* Does what the program does, for texts in memory, and returns its exit status. Any threads may
 * call it at once.
 *
 * `goal` is the second file's text, or null. `options` is null or ends in a null. Those that need a
 * folder or a terminal give status 2.
 *
 * `keep_going`, unless it is null, is called with `context` about ten times a second, always on the
 * caller's thread. It must not throw. If it returns 0 the search stops as at Ctrl-C, and the status
 * is 3 unless there is an answer all the same.
 *
 * `*output` and `*messages` get what the program would print on standard output and standard error.
 * Pass null for one that is not wanted. The caller frees both with `sliding_block_free`. They are
 * null only if there was no memory for them, and the status is then 3. */
int sliding_block_run(const char* puzzle, const char* goal, const char* const* options,
                      int (*keep_going)(void*), void* context, char** output, char** messages);

void sliding_block_free(char* text);

#ifdef __cplusplus
}
#endif
#ifdef __ELF__
#pragma GCC visibility pop
#endif

#endif
