// Parses some of Node's own library with the parser that Node has inside it. Run by itself, it prints
// the digest of each file's tree.
'use strict';

const { createHash } = require('crypto');

const PARSER = 'internal/deps/acorn/acorn/dist/acorn';
const FILES = ['assert', 'buffer', 'events', 'path', 'querystring', 'readline', 'url', 'util', 'zlib'];
const sources = process.binding('natives');

function loadParser() {
    if (!sources[PARSER]) return null;
    const parser = {};
    require('vm').compileFunction(sources[PARSER], ['exports', 'module'], { filename: 'acorn.js' })(parser, {});
    return parser;
}

const acorn = loadParser();

function digestTree(file) {
    const tree = acorn.parse(sources[file], { ecmaVersion: 'latest', allowReturnOutsideFunction: true });
    const text = JSON.stringify(tree, (key, value) => (typeof value === 'bigint' ? String(value) : value));
    return createHash('sha256').update(text).digest('hex');
}

if (require.main === module) console.log(JSON.stringify(acorn && FILES.map(digestTree)));

module.exports = { FILES, digestTree };
