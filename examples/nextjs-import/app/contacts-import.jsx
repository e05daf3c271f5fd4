'use client';

import { TypePivot } from 'typepivot/react';

/** @param {import('typepivot/react').Confirmation} confirmation */
async function send({ file, choices }) {
  const body = new FormData();
  body.set('file', file);
  body.set('choices', JSON.stringify(choices));
  const response = await fetch('/api/contacts', { method: 'POST', body });
  const { inserted, updated, message } = await response.json();
  if (!response.ok) throw new Error(message);
  return `${inserted} added, ${updated} updated`;
}

/** @param {{ into: import('typepivot').Schema, constants: Record<string, number> }} props */
export function ContactsImport({ into, constants }) {
  return (
    <TypePivot
      into={into}
      options={{ constants }}
      labels={{ email: 'E-mail', born: 'Date of birth' }}
      onConfirm={({ detail }) => detail.waitUntil(send(detail))}
    />
  );
}
