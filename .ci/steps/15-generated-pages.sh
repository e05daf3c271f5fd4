# Each generated page and type must match what it is written from.
npm run docs:types -- --check
npm run docs:codes -- --check
npm run docs:api -- --check
