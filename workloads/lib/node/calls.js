// Prints which stacks a JavaScript workload can have, from its sources:
//
//     node --expose-internals calls.js LIBRARY... -- SOURCE...
//
// docs/writing-a-case.md describes the rows. Functions are told apart by name alone, and whatever
// cannot be told is left open.
'use strict';

const fs = require('fs');
const path = require('path');
const acorn = require('internal/deps/acorn/acorn/dist/acorn');

const HEADER = [
    ['compiled'],
    ['lazy-lines'],
    ['glue', 'Builtins_.*', '(Builtin|BytecodeHandler|Stub|Handler):.*', 'v8::.*'],
    ['stand-ins', '.*Interpreter(Entry|EnterAt).*', 'V8::.*', '\\((garbage collector|program)\\)'],
    // V8 names a function after whatever stands near it.
    ['anonymous', '.*'],
];
const MAKES_CODE =
    /\beval\(|\bFunction\(|['":]vm['"]|\beval: |sourceMappingURL|sourceURL|_compile|(copy|write)File|symlink/;
// These only fetch a function of V8's own, which calls none of the workload's.
const FETCHES_FROM_V8 = /\bFunction\('\w+', `return %[^`]*`\)|require\('vm'\)\.runInNewContext\('\w+'\)/g;
const INSTANT = new Set([
    'Program', 'BlockStatement', 'ExpressionStatement', 'ReturnStatement', 'IfStatement', 'EmptyStatement',
    'BreakStatement', 'ContinueStatement', 'LabeledStatement', 'VariableDeclaration', 'VariableDeclarator',
    'Identifier', 'Literal', 'ThisExpression', 'ConditionalExpression', 'LogicalExpression',
    'SequenceExpression', 'UnaryExpression', 'UpdateExpression', 'AssignmentExpression', 'AssignmentPattern',
]);
const LOOPS = new Set(['ForStatement', 'WhileStatement', 'DoWhileStatement', 'ForInStatement', 'ForOfStatement']);
const CALLED_BY_OPERATORS = ['valueOf', 'toString', 'toPrimitive'];

const rows = [...HEADER];
const defined = new Set();
const called = new Set();
const imported = new Set();
const exported = new Set();
const methods = new Set();
const others = new Set(); // the functions that are no methods
const variablesRead = new Set();
const wordsOfTexts = new Set();
// What the case hands to the library, by the library's name for it. '' is anything else than a function's name.
const handed = { work: new Set(), body: new Set() };
const marks = { escapes: new Set(), generated: new Set(), interrupts: new Set(CALLED_BY_OPERATORS) };

const isFunction = (node) => /^(Arrow)?Function(Expression|Declaration)$/.test(node?.type);
const isOneWord = (name) => !/[a-z0-9][A-Z_]|[^ -~]/.test(name);
const lines = (first, last = first) => [first.loc.start.line, last.loc.end.line];
const children = (node) => Object.values(node).flat().filter((child) => typeof child?.type === 'string');

// Of a variable, a member or a property; '' if it has none that the source shows.
function nameOf(node) {
    if (node?.type === 'PrivateIdentifier') return `#${node.name}`;
    if (node?.type === 'Identifier') return node.name;
    return !node || node.computed || !(node.property || node.key) ? '' : nameOf(node.property || node.key);
}

function isOwnRequire(node) {
    return node?.type === 'CallExpression' && nameOf(node.callee) === 'require' && /^\./.test(node.arguments[0]?.value);
}

// The names in one file that may, in some scope, stand for something else than the function so named.
function findVariables(tree) {
    const variables = new Set();
    const bind = (node) => {
        if (node.type === 'Identifier') variables.add(node.name);
        else if (node.type !== 'MemberExpression') children(node).forEach(bind);
    };
    const isPlainImport = ({ id, init }) => isOwnRequire(init) && id.properties?.every((one) => one.shorthand);
    const search = (node) => {
        if (node.type === 'VariableDeclarator' && isPlainImport(node)) {
            node.id.properties.forEach((one) => imported.add(nameOf(one)));
        } else if (node.type === 'VariableDeclarator' && !isFunction(node.init)) {
            bind(node.id);
        }
        if (node.type === 'AssignmentExpression') bind(node.left);
        if (/^Import.*Specifier$/.test(node.type)) bind(node.local);
        (node.params || (node.param ? [node.param] : [])).forEach(bind);
        children(node).forEach(search);
    };
    search(tree);
    return variables;
}

// The constants at the top of a file that are objects, and list all their members.
function findTables(tree) {
    const isTable = ({ init }) => init?.properties?.every((member) => member.type === 'Property');
    return tree.body.flatMap((node) => (node.kind === 'const' ? node.declarations : []))
        .filter(isTable).map(({ id }) => nameOf(id));
}

// A function, or other code that has a frame.
class Scope {
    constructor(file) {
        this.file = file;
        this.sites = new Map();
    }

    add(...site) {
        this.sites.set(site.join(), site);
    }

    // It runs `read` to find its sites, and returns its key.
    define(name, span, traits, read) {
        read(this);
        const key = name.replace(/^[gs]et /, '') || `#${rows.length}`;
        (traits.includes('method') ? methods : others).add(key);
        const all = [...traits.filter((trait) => trait !== 'method'), ...this.file.traits];
        all.push(name ? '' : 'anonymous', isOneWord(name) ? 'common' : '');
        defined.add(key);
        const names = name ? [name, key] : [`the function at ${this.file.name}:${span[0]}`];
        rows.push(['function', key, this.file.name, ...span, all.join(' '), ...names], ...this.sites.values());
        return key;
    }

    visitFunction(node, givenName, traits, outer = node) {
        const name = node.id?.name || givenName;
        const all = [...traits, node.async || node.generator ? 'escapes' : ''];
        return new Scope(this.file).define(name, lines(outer), all, (scope) => {
            [...node.params, node.body].forEach((child) => scope.visit(child));
        });
    }

    // Its constructor has its name, and so may the code that sets its fields.
    visitClass(node, givenName) {
        const name = node.id?.name || givenName;
        this.add('reaches', ...lines(node));
        if (node.superClass) this.visit(node.superClass);
        new Scope(this.file).define(name, lines(node), ['escapes anonymous common'], (scope) => {
            scope.add('reaches', ...lines(node));
            for (const member of node.body.body) {
                if (member.kind === 'constructor') children(member.value).forEach((child) => scope.visit(child));
                else if (member.type === 'StaticBlock') scope.visit(member);
                else scope.visitMember(member, member.type === 'MethodDefinition' && !node.superClass);
            }
        });
    }

    // Code that is not the workload's calls methods too, but hardly one with a name of its own.
    visitMember(member, isOfPlainClass) {
        const name = nameOf(member);
        if (member.computed) this.visit(member.key);
        if (!isFunction(member.value)) {
            if (member.value) this.visit(member.value);
            return;
        }
        const isAccessor = member.kind === 'get' || member.kind === 'set';
        const isPrivate = isOfPlainClass && name && !isAccessor && (this.file.isLibrary || !isOneWord(name));
        if (isPrivate) exported.add(name);
        const traits = ['common', isPrivate ? 'method' : 'escapes anonymous', member.computed ? 'interrupts' : ''];
        this.visitFunction(member.value, isAccessor && name ? `${member.kind} ${name}` : name, traits, member);
    }

    visitCall(node) {
        const callee = node.callee || node.tag;
        const name = nameOf(callee);
        const isDirect = node.type === 'CallExpression' &&
            (callee.type === 'Identifier' ? !this.file.variables.has(name) : nameOf(callee.object) === 'flametest');
        called.add(name);
        const isOwnMethod = callee.object?.type === 'ThisExpression' || nameOf(callee.object) === 'workload';
        if (this.file.isLibrary && callee.type === 'Identifier' && Object.hasOwn(handed, name)) {
            this.add('handed', ...lines(node), name);
        } else {
            this.add(isDirect && name ? 'calls' : isOwnMethod ? 'method' : 'reaches', ...lines(node), name);
        }
        if (callee.type === 'MemberExpression') {
            // It may call any export of a module. What a table of the file's own holds is known to escape.
            const isOfTable = callee.object.type === 'Identifier' && this.file.tables.includes(callee.object.name);
            if (callee.computed && !isOfTable) exported.forEach((one) => marks.escapes.add(one));
            [callee.object, ...(callee.computed ? [callee.property] : [])].forEach((child) => this.visit(child));
        } else if (callee.type !== 'Identifier') {
            this.visit(callee);
        }
        const isRun = name === 'run' && nameOf(callee.object) === 'flametest';
        const isPhase = (name === 'phase' || name === 'asyncPhase') && callee.type === 'MemberExpression';
        (node.arguments || [node.quasi]).forEach((argument, index) => {
            if (index === 0 && isRun) this.visitHanded(argument, handed.body);
            else if (index === 1 && isPhase) this.visitHanded(argument, handed.work);
            else this.visit(argument);
        });
        if (isPhase && node.arguments?.[0]?.type === 'SpreadElement') handed.work.add('');
        if (name === 'run' && !callee.object) handed.body.add('');
    }

    visitHanded(node, keys) {
        if (isFunction(node)) {
            keys.add(this.visitFunction(node, '', []));
        } else if (node.type === 'Identifier' && !this.file.variables.has(node.name)) {
            keys.add(node.name);
        } else {
            keys.add('');
            this.visit(node);
        }
    }

    visitDeclarator({ id, init }) {
        if (id.type === 'Identifier' && isFunction(init)) {
            this.visitFunction(init, id.name, init.id ? ['escapes'] : []);
            return;
        }
        if (id.type !== 'Identifier') this.add('reaches', ...lines(id, init || id));
        if (id.type !== 'Identifier' && !(isOwnRequire(init) && id.properties?.every((one) => one.shorthand))) {
            this.visit(id);
        }
        if (init) this.visit(init);
    }

    visitExports(object) {
        for (const property of object.properties) {
            if (property.shorthand) exported.add(nameOf(property));
            else this.visit(property);
        }
    }

    noteTime(node) {
        if (LOOPS.has(node.type)) {
            this.add(this.file.isLibrary ? 'works' : 'loops', ...lines(node));
            if (node.right) this.add('reaches', ...lines(node));
        } else if (node.type === 'BinaryExpression' && !['in', 'instanceof'].includes(node.operator)) {
            if (typeof node.right.value !== 'number') this.add('works', ...lines(node));
        } else if (node.type === 'AssignmentExpression' && node.operator !== '=') {
            this.add('works', ...lines(node));
        } else if (!INSTANT.has(node.type)) {
            this.add('reaches', ...lines(node));
        }
    }

    noteName(node) {
        const text = node.type === 'TemplateElement' ? node.value.raw : node.value;
        if (typeof text === 'string') {
            if (!this.file.isLibrary) marks.escapes.add(text);
            for (const [word] of this.file.isLibrary ? [] : text.matchAll(/[\p{L}\p{N}_$]+/gu)) wordsOfTexts.add(word);
            for (const [, word] of text.matchAll(/\bfunction\*? ([\p{L}\p{N}_$]+)/gu)) marks.generated.add(word);
        }
        if (node.type === 'Identifier') variablesRead.add(node.name);
        if (node.type === 'MemberExpression' || node.type === 'Property') marks.escapes.add(nameOf(node));
        if (/^Export.*Declaration$/.test(node.type) && node.declaration) {
            const declared = node.declaration.declarations || [node.declaration];
            declared.forEach((one) => marks.escapes.add(nameOf(one.id)));
        }
    }

    visit(node) {
        if (isFunction(node)) {
            this.visitFunction(node, '', node.type === 'FunctionDeclaration' && node.id ? [] : ['escapes']);
        } else if (/^Class(Declaration|Expression)$/.test(node.type)) {
            this.visitClass(node, '');
        } else if (/^(Call|New|TaggedTemplate)Expression$/.test(node.type)) {
            this.visitCall(node);
        } else if (node.type === 'VariableDeclarator') {
            this.visitDeclarator(node);
        } else if (node.type === 'Property' && isFunction(node.value)) {
            this.visitMember(node, false);
        } else if (node.type === 'AssignmentExpression' && nameOf(node.left) === 'exports' && node.right.properties) {
            this.visitExports(node.right);
        } else if (node.type === 'AssignmentExpression' && isFunction(node.right)) {
            this.visit(node.left);
            this.visitFunction(node.right, nameOf(node.left), ['escapes anonymous common']);
        } else {
            this.noteName(node);
            this.noteTime(node);
            children(node).forEach((child) => this.visit(child));
        }
    }
}

function parse(text) {
    const options = { ecmaVersion: 'latest', locations: true, allowHashBang: true, allowReturnOutsideFunction: true };
    try {
        return acorn.parse(text, options);
    } catch (_) {
        return acorn.parse(text, { ...options, sourceType: 'module' });
    }
}

function main(files) {
    const ofCase = files.slice(files.indexOf('--'));
    const texts = new Map(files.filter((file) => /\.[cm]?js$/.test(file))
        .map((file) => [file, fs.readFileSync(file, 'utf8')]));
    const all = ofCase.map((file) => texts.get(file) || '').join('\n');
    for (const [source, text] of texts) {
        const tree = parse(text);
        const isLibrary = !ofCase.includes(source);
        // The library turns inlining off unless the case asks for it.
        const traits = [isLibrary ? 'library' : '', /inlining/.test(all) ? 'inlinable' : ''];
        const variables = findVariables(tree);
        const file = { name: path.basename(source), isLibrary, traits, variables, tables: findTables(tree) };
        new Scope(file).define('', [1, tree.loc.end.line], ['escapes'], (scope) => {
            scope.add('reaches', 1, tree.loc.end.line);
            scope.visit(tree);
        });
    }
    finish(MAKES_CODE.test(all.replace(FETCHES_FROM_V8, '')));
}

// What a site can call is known only when all files are read.
function settle([kind, ...fields]) {
    const [first, last, name] = fields;
    if (kind === 'handed') {
        const isExact = [...handed[name]].every((key) => defined.has(key)) && !marks.escapes.has('phase');
        return [isExact ? 'calls' : 'reaches', first, last, `@${name}`];
    }
    if (kind !== 'method') return [kind, ...fields];
    return [methods.has(name) && !others.has(name) && !marks.escapes.has(name) ? 'calls' : 'reaches', ...fields];
}

function finish(makesCode) {
    [...exported].filter((name) => !called.has(name) && !imported.has(name))
        .concat([...variablesRead].filter((name) => others.has(name)), makesCode ? [...wordsOfTexts] : [])
        .forEach((name) => marks.escapes.add(name));
    if (makesCode) rows.push(['open']);
    Object.entries(handed).forEach(([name, keys]) => rows.push(['group', `@${name}`, ...keys]));
    for (const [trait, names] of Object.entries(marks)) {
        rows.push(['mark', trait, ...[...names].filter((name) => name && defined.has(name))]);
    }
    fs.writeFileSync(1, rows.map((row) => `${settle(row).join('\t')}\n`).join(''));
}

main(process.argv.slice(2));
