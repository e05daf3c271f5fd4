// A stored plan lends a short file what that cannot show, and refuses what contradicts it.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { errorOf } from './inferring.mjs';
import { rowsOf, storedPlan } from './reading.mjs';

const HEADERLESS = 'ann@a.example,A100\nbo@a.example,A101\n';

for (const [title, first, next, rows, options] of [
  ['no header', HEADERLESS, 'cy,soon\n', [['cy', 'soon']]],
  ['another delimiter', 'k;v\na;b\n', 'k,v\nc,d\n', [['c', 'd']]],
  ['a delimiter beside commas', 'a;x\nb;x\nc;x\nd;x\n', 'c,d;e,f\n', [['c,d', 'e,f']]],
  ['one column', 'v\nab\n', 'v\nc 1 2\nd 3 4\n', [['c 1 2'], ['d 3 4']]],
  ['backslashes', 'n,v\n1,"a \\"b\\", c"\n', 'n,v\n2,"C:\\\\x"\n', [[2, 'C:\\x']]],
  ['no quotes', 'n\tv\n1\t"Big" Al\n', 'n\tv\n2\t"Hi"\n', [[2, '"Hi"']]],
  [
    'quotes that a spreadsheet added',
    'n\tv\n1\t"Big" Al\n',
    'n\tv\n2\t"a ""b"""\n',
    [[2, 'a "b"']],
  ],
  ['apostrophes as text', "n,v\n1,it's\n", "n,v\n2,'Hi'\n", [[2, "'Hi'"]]],
  [
    'apostrophes as quotes',
    "n,v\n1,'a, b'\n2,'c'\n",
    "n,v\n2,'Hi'\n3,x\n",
    [
      [2, 'Hi'],
      [3, 'x'],
    ],
  ],
  ['a dump', 'n\tv\n1\t\\N\n2\ta\\tb\n', 'n\tv\n3\tc\\nd\n', [[3, 'c\nd']]],
  ['units and no rows', 't,p\ns,kPa\n1,2\n3,4\n', 't,p\ns,kPa\n', []],
  ['units that are gone', 't,p\ns,kPa\n1,2\n3,4\n', 't,p\n5,6\n', [[5, 6]]],
  [
    'a block above one row',
    'k,v\na,1\nb,2\n\nn,who,m\n1,a,2\n2,b,3\n3,c,4\n',
    'k,v\na,1\nb,2\n\nn,who,m\n4,d,5\n',
    [[4, 'd', 5]],
  ],
  [
    'comments that list the names too',
    '# made today\n#id,n\n# units: none\n\n#id,n\n1,2\n3,4\n',
    '# made today\n#id,n\n# units: none\n\n#id,n\n5,6\n',
    [[5, 6]],
  ],
  [
    'a repeat of the header where the header was',
    '# made today\n# by us\n# for you\nid,n\n1,2\n3,4\n',
    '# made today\nid,n\n5,6\nid,n\n7,8\n',
    [
      [5, 6],
      [7, 8],
    ],
  ],
  [
    'a title between the names and the header',
    '# export\n#id,who,n\nStock report\n#id,who,n\n1,a,2\n3,b,4\n',
    '# export\n#id,who,n\nStock report\n#id,who,n\n5,c,6\n7,d,8\n',
    [
      [5, 'c', 6],
      [7, 'd', 8],
    ],
  ],
  [
    'a header that was data',
    'a,b\n1,2\n',
    'a,b\n3,4\n',
    [
      ['a', 'b'],
      ['3', '4'],
    ],
    { header: false },
  ],
  [
    'no records at the path',
    '{"data":[{"a":1}],"errors":[]}',
    '{"data":[],"errors":[{"a":500}]}',
    [],
  ],
  ['records beside errors', '{"data":[{"a":1}]}', '{"errors":[{"a":500}],"data":[{"a":2}]}', [[2]]],
  ['a key with a dot', '{"odata.value":[{"a":1}]}', '{"odata.value":[{"a":2}]}', [[2]]],
  ['records with no wrapper', '{"data":[{"a":1}]}', '{"a":2}\n{"a":3}\n', [[2], [3]]],
  [
    'JSONL of one line',
    '{"id":1,"of":[]}\n{"id":2,"of":[{"id":8}]}\n',
    '{"id":3,"of":[{"id":9}]}\n',
    [[3, [{ id: 9 }]]],
  ],
]) {
  test(`the next file: ${title}`, async () => {
    assert.deepEqual(await rowsOf(next, await storedPlan(first, options)), rows);
  });
}

for (const [title, first, next, options] of [
  ['above codes', HEADERLESS, 'who,ref\ncy@a.example,A102\n'],
  ['of usual names', 'Ann,red\nBo,red\nCy,blue\nDi,red\n', 'name,colour\nEd,red\n'],
  ['above words', HEADERLESS, 'email,code\nask,soon\n'],
  ['where none was declared', HEADERLESS, 'who,ref\ncy@a.example,A102\n', { header: false }],
]) {
  test(`a new header ${title} is refused`, async () => {
    const planned = await storedPlan(first, options);
    const error = await errorOf(rowsOf(next, planned));
    assert.deepEqual([error.code, error.line], ['shape_changed', 1]);
    planned.schema.options = { ...planned.schema.options, ...error.cures[0].infer };
    assert.equal((await rowsOf(next, planned)).length, next.split('\n').length - 2);
  });
}

test("a reply that lacks the plan's path is refused", async () => {
  const planned = await storedPlan('{"data":[{"a":1}]}');
  assert.equal(
    (await errorOf(rowsOf('{"errors":[{"a":500}]}', planned))).code,
    'records_not_found',
  );
});

test('a plan that was made with no header takes no #Fields line for one', async () => {
  const planned = await storedPlan('1\tGET\n2\tPUT\n');
  assert.deepEqual(await rowsOf('#Fields: id method\n3\tGET\n4\tPUT\n', planned), [
    [3, 'GET'],
    [4, 'PUT'],
  ]);
});

test('a stored delimiter that no file can have is refused', async () => {
  const planned = await storedPlan('a,b\n1,2\n');
  planned.schema.file.delimiter = ';'.repeat(21);
  await assert.rejects(rowsOf('34\n', planned), { code: 'invalid_schema' });
});
