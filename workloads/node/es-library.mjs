// The module that es-entry.mjs imports.
import flametest from './node_modules/flametest.js';

export default function defaultExport(rounds) {
    return flametest.spin(rounds) + 1; // line=in-module
}
