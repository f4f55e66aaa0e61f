// The line between the GM's tab and the players' window. The window keeps asking, and the GM's tab answers.

import { storageName } from "./site.js";

/** @import { TableNews } from "../types" */

/**
 * @param {(news: TableNews) => void} onNews
 * @returns {(news: TableNews) => void} what sends news to the other end
 */
export function joinTable(onNews) {
  const channel = new BroadcastChannel(`${storageName}:table`);
  channel.onmessage = ({ data }) => onNews(data);
  return (news) => channel.postMessage(news);
}
