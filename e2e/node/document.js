// All that static/app/site.js reads of a page as it loads. Import this before any module that imports site.js.
globalThis.document = { baseURI: "http://127.0.0.1/", querySelector: () => null };
