// What the review screen says.
import type { Format } from '../format.js';

export const reviewStrings = ({ count }: Format) => ({
  sqlReady: (dialect: string, columns: number) =>
    `SQL for ${dialect} is ready, with ${count(columns, 'column')}.`,
});
