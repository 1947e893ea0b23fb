// The Web Worker's side of the talk with the page. The first message holds the packs, and each later one a question.

let ask;

onmessage = async ({ data }) => {
  try {
    ask ??= await startGrader(data.packs, (isInProgram) => postMessage({ isInProgram }));
    postMessage({ answer: ask(data.question) });
  } catch (error) {
    postMessage({ fault: String(error?.message ?? error) });
  }
};
