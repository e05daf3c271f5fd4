// Writes what comes from the table of diagnostic codes, src/model/codes.json: the docs page and the
// TypeScript union. `--check` only compares them, and `--header PATH` writes the C++ enum instead.
import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { textOf, writeGenerated } from './generated.mjs';

/** @typedef {{ kind: string, meaning: string, cure: string, isFinding?: boolean }} Entry */

/** @type {{ title: string, codes: Record<string, Entry> }[]} */
const groups = JSON.parse(textOf('src/model/codes.json'));
const entries = groups.flatMap(({ codes }) => Object.entries(codes));
const NOTICE = 'Written by `npm run docs:codes` from src/model/codes.json.';

/** @param {string} code */
const enumerator = (code) => code.replace(/(?:^|_)(.)/g, (_, letter) => letter.toUpperCase());

function header() {
  const findings = entries.filter(([, entry]) => entry.isFinding);
  return `#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace typepivot {

enum class Code : uint8_t { ${entries.map(([code]) => enumerator(code)).join(', ')} };

inline constexpr auto kCodeNames =
    std::to_array<std::string_view>({${entries.map(([code]) => `"${code}"`).join(', ')}});

inline constexpr auto kFindingCodes =
    std::to_array({${findings.map(([code]) => `Code::${enumerator(code)}`).join(', ')}});

}  // namespace typepivot
`;
}

function union() {
  return `// ${NOTICE}

/** The code of an error or a warning. docs/diagnostics.md explains each. */
export type Code =
${entries.map(([code]) => `  | '${code}'`).join('\n')};
`;
}

/** The page keeps its own introduction, above the notice. @param {string} page */
function withTables(page) {
  const marker = `<!-- ${NOTICE} -->`;
  const tables = groups.map(({ title, codes }) => {
    const rows = Object.entries(codes).map(
      ([code, { kind, meaning, cure }]) => `| \`${code}\` | ${kind} | ${meaning} | ${cure} |\n`,
    );
    return `\n## ${title}\n\n| Code | Kind | Meaning | Cure |\n|---|---|---|---|\n${rows.join('')}`;
  });
  return `${page.split(marker)[0]}${marker}\n${tables.join('')}`;
}

const { values } = parseArgs({
  options: { header: { type: 'string' }, check: { type: 'boolean' } },
});
const page = 'docs/diagnostics.md';
const files = values.header
  ? { [resolve(values.header)]: header() }
  : { [page]: withTables(textOf(page)), 'npm/codes.ts': union() };

writeGenerated(files, { check: values.check, command: 'npm run docs:codes' });
