// Works while it is evaluated, after an await at its top level.
import importedUnderAnotherName from './es-library.mjs';

function calledAtTopLevel(rounds) {
    return importedUnderAnotherName(rounds) + 1;
}

await null;
globalThis.workload.phase('modules', calledAtTopLevel);
