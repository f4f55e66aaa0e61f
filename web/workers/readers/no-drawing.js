// pdf.js makes one DOMMatrix as it loads, and uses it only to draw. Not every browser's workers have that class.
Reflect.set(globalThis, "DOMMatrix", globalThis.DOMMatrix ?? class {});
