export const TIME_LIMIT_MS = 10_000;

/** Gives a request and the reading of its body one time limit. What is left unread, such as an endless error page, ends. */
export async function withinTimeLimit<Result>(
  work: (signal: AbortSignal) => Promise<Result>,
  cancelled?: AbortSignal,
): Promise<Result> {
  const finished = new AbortController();
  try {
    return await work(
      AbortSignal.any([finished.signal, AbortSignal.timeout(TIME_LIMIT_MS), ...(cancelled ? [cancelled] : [])]),
    );
  } finally {
    finished.abort();
  }
}
