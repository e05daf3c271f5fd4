export default {
  // PGlite reads its data from beside its own files. typepivot must not be listed here: its React
  // entry has to be bundled, to get the same React as the page.
  serverExternalPackages: ['@electric-sql/pglite'],
  // Otherwise `next dev` writes an AGENTS.md here.
  agentRules: false,
};
