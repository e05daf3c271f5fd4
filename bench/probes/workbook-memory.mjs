// Prints how many bytes the peak of resident memory grows by while a workbook is inferred.
import { openAsBlob } from 'node:fs';
import { infer } from 'typepivot';

await infer('id\n1\n');
const before = process.memoryUsage.rss();
// Sampled, because the system's own peak starts from that of the parent process.
let peak = before;
const sample = () => {
  peak = Math.max(peak, process.memoryUsage.rss());
};
const timer = setInterval(sample, 1);
await infer(await openAsBlob(process.argv[2] ?? ''));
clearInterval(timer);
sample();
console.log(JSON.stringify(peak - before));
