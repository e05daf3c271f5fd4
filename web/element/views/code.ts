// Highlighted text. Each token is a text node, so names and values are never markup.
import { html, type TemplateResult } from 'lit';
import { guard } from 'lit/directives/guard.js';

/** A group's name is its token's class. */
const GRAMMARS = {
  sql: /(?<comment>--.*)|(?<string>'[^']*')|(?<name>"(?:[^"]|"")*"|`[^`]*`|\[[^\]]+\]|(?<=^ {2,4})(?!PRIMARY KEY|UNIQUE \(|CHECK \(|CONSTRAINT )[\p{L}_][\p{L}\d_]*)|(?<keyword>\b(?:CREATE|ALTER|TABLE|ADD|COLUMN|MODIFY|SET|DROP|TYPE|USING|NOT|NULL|ENGINE|ORDER BY|COPY|LOAD|INSERT|INTO|FROM|SELECT|PRIMARY KEY|UNIQUE|CHECK|CONSTRAINT|COMMENT(?: ON)?)\b)|(?<number>\b\d+\b)/gmu,
  yaml: /(?<keyword>(?<=^[ -]{0,40})\w+(?=:))/gm,
  rows: /(?<comment>[,{}[\]])/g,
};

/** Text past this many tokens is left plain, so that a very wide table draws quickly. */
const MAX_TOKENS = 6000;

function highlight(text: string, grammar: RegExp): DocumentFragment {
  const fragment = document.createDocumentFragment();
  let end = 0;
  let tokens = 0;
  for (const match of text.matchAll(grammar)) {
    if (++tokens > MAX_TOKENS) break;
    const token = document.createElement('span');
    token.className = Object.entries(match.groups ?? {}).find(([, found]) => found)?.[0] ?? '';
    token.textContent = match[0];
    fragment.append(text.slice(end, match.index), token);
    end = match.index + match[0].length;
  }
  fragment.append(text.slice(end));
  return fragment;
}

export function codeBlock(
  label: string,
  language: keyof typeof GRAMMARS,
  text: string,
): TemplateResult {
  const tokens = guard([text, language], () => highlight(text, GRAMMARS[language]));
  return html`<pre class="code ${language}" tabindex="0" role="region" aria-label=${label}>${tokens}</pre>`;
}
