// Ordinary work for a runtime: it makes records, sorts, prints and parses them, and drops them.
'use strict';

for (const start = Date.now(); Date.now() - start < 4000; ) {
    const records = Array.from({ length: 5000 }, (_, i) => ({ name: `item ${(i * 7919) % 10007}`, tags: [i, i + 1] }));
    records.sort((a, b) => (a.name < b.name ? -1 : 1));
    const text = JSON.stringify(records);
    const byName = new Map(JSON.parse(text).map((record) => [record.name, record]));
    if (byName.size === 0 || !text.match(/\d+/g)) throw new Error('the records were damaged');
}
