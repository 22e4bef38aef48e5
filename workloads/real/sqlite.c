// Two threads each fill, index, join and check a database with SQLite, which is stripped, has no
// frame pointers, and spends its time in a huge interpreter function, in malloc and in mutexes.
#include <flametest/workload.h>

#include <dlfcn.h>
#include <stdio.h>

enum {
    THREADS = 2,
    ANSWER_SIZE = 256
};

// Multiplying by 7 shuffles the numbers below 2000, so the join finds each of them once.
static const char script[] =
    "CREATE TABLE item(id INTEGER PRIMARY KEY, link INTEGER, label TEXT);"
    "WITH RECURSIVE n(i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i < 1999)"
    "  INSERT INTO item SELECT i, i * 7 % 2000, printf('item %04d', i) FROM n;"
    "CREATE INDEX by_label ON item(label);"
    "SELECT count(*) || ' ' || sum(b.id) FROM item a JOIN item b"
    "  ON b.label = printf('item %04d', a.link);"
    "BEGIN; DELETE FROM item WHERE label LIKE '%5'; ROLLBACK;"
    "SELECT max(place) FROM (SELECT rank() OVER (ORDER BY link) AS place FROM item);"
    "PRAGMA integrity_check;";
static const char right_answer[] = "2000 1999000;2000;ok;";

// As sqlite3.h has them, so that the case needs only the library.
typedef int (*RowHandler)(void *data, int count, char **values, char **names);
static int (*open_database)(const char *path, void **database);
static int (*execute)(void *database, const char *sql, RowHandler on_row, void *data, char **error);
static int (*close_database)(void *database);

static int add_to_answer(void *answer, int count, char **values, char **names)
{
    (void)count, (void)names;
    size_t length = strlen(answer);
    snprintf((char *)answer + length, ANSWER_SIZE - length, "%s;", values[0]);
    return 0;
}

static FT_FRAME void run_script(void)
{
    void *database;
    char answer[ANSWER_SIZE] = "", *error = NULL;
    if (open_database(":memory:", &database) != 0 ||
        execute(database, script, add_to_answer, answer, &error) != 0 ||
        close_database(database) != 0)
        ft_harmed("SQLite failed: %s", error ? error : "it cannot open or close a database");
    if (strcmp(answer, right_answer) != 0)
        ft_harmed("SQLite answered '%s', not '%s'", answer, right_answer);
}

static FT_FRAME void database_thread(void *unused)
{
    (void)unused;
    FT_PHASE_SHARE ("querying", 1.0 / THREADS, rounds)
        for (unsigned long i = 0; i < rounds; i++)
            run_script();
}

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    void *sqlite = dlopen("libsqlite3.so.0", RTLD_NOW);
    if (!sqlite)
        ft_skip("it needs SQLite: install libsqlite3-0");
    open_database = ft_dlsym(sqlite, "sqlite3_open");
    execute = ft_dlsym(sqlite, "sqlite3_exec");
    close_database = ft_dlsym(sqlite, "sqlite3_close");
    ft_gate();
    for (int i = 0; i < THREADS; i++)
        ft_thread(database_thread, NULL);
    ft_finish();
}
