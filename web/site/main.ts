import type {} from '../element/api.js';
import { Catalogue } from './catalogue.js';
import type { SiteData } from './data.js';
import { offerModes, offerSamples } from './demo.js';
import { Translator } from './translator.js';

const element = document.querySelector('type-pivot');
const translator = document.getElementById('translator');
const catalogue = document.getElementById('catalogue');
if (!element || !translator || !catalogue) throw new Error('A part of the page is missing.');

offerSamples(element);
const data: SiteData = await (await fetch('data.json')).json();
offerModes(element, data);
new Translator(translator, data);
new Catalogue(catalogue, data);

// The sections had no height yet when the browser went to the one that the address names.
document.getElementById(location.hash.slice(1))?.scrollIntoView();
