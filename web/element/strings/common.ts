// What both modes say.

export const commonStrings = () => ({
  dropHere: 'Drop to read this file',
  stillWorking: 'The file is still being checked.',
});
