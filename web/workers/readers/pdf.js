// Turns a PDF into the text of its pages. Both halves of pdf.js run in this one worker.

import "./no-drawing.js";
import "pdfjs-dist/legacy/build/pdf.worker.mjs";
import { AnnotationType, getDocument } from "pdfjs-dist/legacy/build/pdf.mjs";
import { answerWith, Refusal } from "./answering.js";
import { pageText } from "./page-text.js";

/** @import { PDFPageProxy } from "pdfjs-dist" */

/** @param {PDFPageProxy} page */
async function textOf(page) {
  // `getTextContent` iterates over this stream with `for await`, which Safari cannot do.
  const reader = page.streamTextContent().getReader();
  const pieces = [];
  for (let read = await reader.read(); !read.done; read = await reader.read()) pieces.push(...read.value.items);
  return pageText(pieces);
}

/**
 * What was typed into the page's form, or on top of the page. Neither is part of its text.
 * @param {PDFPageProxy} page
 */
async function fieldsOf(page) {
  const fields = (await page.getAnnotations()).map((each) => {
    if (each.annotationType === AnnotationType.FREETEXT) return { label: "", value: each.contentsObj?.str ?? "" };
    const unticked = each.fieldType === "Btn" && each.fieldValue !== (each.exportValue ?? each.buttonValue);
    const value = unticked ? "" : [each.fieldValue ?? []].flat().join(", ");
    return { label: each.fieldName ?? "", hint: each.alternativeText ?? "", value };
  });
  return fields.filter(({ value }) => value.trim());
}

/** @param {Error} error */
function refuseIfLocked(error) {
  const locked = "This PDF is locked with a password. Save a copy without one, or copy its text out and paste that.";
  return Promise.reject(error.name === "PasswordException" ? new Refusal(locked) : error);
}

answerWith("PDF", async ({ pages, limits }, data) => {
  const settings = { data, disableFontFace: true, useWorkerFetch: false, useWasm: false, verbosity: 0 };
  const pdf = await getDocument(settings).promise.catch(refuseIfLocked);
  if (!pages && pdf.numPages > limits.mostPagesUnasked) return { kind: "book", pages: pdf.numPages };
  const read = [];
  for (const number of pages ?? Array.from({ length: pdf.numPages }, (_, index) => index + 1)) {
    const page = await pdf.getPage(number);
    read.push({ number, text: await textOf(page), fields: await fieldsOf(page) });
  }
  return { kind: "read", document: { pages: read } };
});
