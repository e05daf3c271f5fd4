// The element in each of its modes, with sample files.
import type { TypePivotElement } from '../element/api.js';
import { keepInAddress, settingOf } from './address.js';
import type { SiteData } from './data.js';

const all = <Found extends Element>(selector: string): Found[] => [
  ...document.querySelectorAll<Found>(selector),
];

export function offerSamples(element: TypePivotElement): void {
  for (const button of all<HTMLButtonElement>('.samples button')) {
    button.addEventListener('click', async () => {
      const sample = await fetch(`samples/${button.value}`);
      element.open(new File([await sample.blob()], button.value));
    });
  }
}

export function offerModes(element: TypePivotElement, { importTable }: SiteData): void {
  const radios = all<HTMLInputElement>('input[name="mode"]');
  const [tableSql, request] = all('.server code');
  const noRequest = request?.textContent ?? '';
  const showRequest = (text: string): void => request?.replaceChildren(text);
  tableSql?.replaceChildren(importTable.sql.trim());

  // The style sheet shows the parts of the page that go with the checked button.
  const enter = (radio: HTMLInputElement): void => {
    radio.checked = true;
    element.into = radio.value === 'import' ? importTable.schema : undefined;
  };
  for (const radio of radios) {
    radio.addEventListener('change', () => {
      keepInAddress('', { mode: radio.defaultChecked ? '' : radio.value });
      element.clear();
      enter(radio);
    });
  }
  const wanted = radios.find(({ value }) => value === settingOf('mode'));
  const first = wanted ?? radios.find(({ checked }) => checked);
  if (first && !first.defaultChecked) enter(first);

  element.addEventListener('change', ({ detail: { choices } }) => {
    showRequest(choices ? JSON.stringify(choices, null, 2) : noRequest);
  });
  element.addEventListener('confirm', ({ detail }) => {
    detail.waitUntil(Promise.resolve('Done, and the file stayed in your browser'));
  });
}
