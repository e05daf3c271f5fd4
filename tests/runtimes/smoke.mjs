// A short walk through the static page, for browsers that the full tests do not drive.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { eventually } from './tabs.mjs';

// These run in the page.
const onPage = (selector) => document.querySelector(selector);
const fileInput = () =>
  document.querySelector('type-pivot').shadowRoot.querySelector('[type=file]');
const control = (text) =>
  [...document.querySelector('type-pivot').shadowRoot.querySelectorAll('button, label')].find(
    ({ textContent }) => new RegExp(text).test(textContent),
  );
const idleText = () => {
  const { busy, shadowRoot } = document.querySelector('type-pivot');
  return busy ? '' : shadowRoot.querySelector('.frame').textContent;
};
const textInView = (selector) => {
  document.querySelector(selector).scrollIntoView();
  return document.querySelector(selector).textContent;
};

/** `tab` is from tabs.mjs, and `folder` holds the built page. */
export async function assertSiteWorks(tab, folder) {
  const sees = (pattern, read = idleText, argument = null) =>
    eventually(pattern, async () => pattern.test(await tab.evaluate(read, argument)));
  const upload = async (name) => {
    await sees(/Choose a file/);
    await tab.upload(fileInput, join(folder, 'samples', name));
  };
  const press = async (text) => {
    await sees(new RegExp(text));
    await tab.click(control, text);
  };

  await upload('orders.csv');
  await sees(/CREATE TABLE orders.*postcode TEXT NOT NULL/s);

  await tab.click(onPage, '[value=import]');
  await upload('crm-export.csv');
  await press('Use \\d suggestions');
  await press('Continue');
  await press('Day first');
  await press('Import 4 rows');
  await sees(/the file stayed in your browser/);
  const choices = JSON.parse(await tab.evaluate(textInView, '.server figure:last-child code'));
  assert.equal(choices.mapping.email, 'E-mail address');
  assert.equal(choices.columns.joined_on.dateOrder, 'dmy');

  await sees(/id NUMERIC\(20,0\) NOT NULL/, textInView, '#translator');
  await sees(/BYTEA/, textInView, '#catalogue');
}
