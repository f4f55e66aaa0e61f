// Several changes that are saved together or not at all: to fights, to the roster, or to both.

import { nextRevision, write } from "./database.js";
import { FORMAT, keyOf } from "./records.js";

/** @import { Head } from "../types" */
/** @import { Saved } from "./database.js" */

export class Transaction {
  /** @type {Saved[]} */
  records = [];
  /** @type {[key: string, revision: number][]} */
  guards = [];

  /** @param {Saved[]} records */
  put(records) {
    this.records = this.records.concat(records);
  }

  /**
   * Write a record that has a revision, unless another tab has changed it since.
   * @param {string} key
   * @param {number} revision as this tab last read it
   * @param {unknown} record
   */
  replace(key, revision, record) {
    this.guards.push([key, revision]);
    this.records.push([key, record]);
  }

  /**
   * @param {string} id
   * @param {Head} from the head as it was read
   * @param {Partial<Head>} changes
   * @returns {Head} the head as it will be
   */
  changeHead(id, from, changes) {
    const head = { ...from, ...changes, format: FORMAT, revision: nextRevision(from.revision) };
    this.replace(keyOf("head", id), from.revision, head);
    return head;
  }

  save() {
    return write(this.records, this.guards);
  }
}
