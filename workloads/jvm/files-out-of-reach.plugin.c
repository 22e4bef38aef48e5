// It has no native methods, so the JVM cannot bind one of the case's to it.
int plugin_variable;
