#!/bin/sh
while [ $# -gt 0 ]; do
    case $1 in
    --cpu-ms) budget_ns=$(($2 * 1000000)) ;;
    --truth) truth=$2 ;;
    --gate-out) gate_out=$2 ;;
    --gate-in) gate_in=$2 ;;
    --progress) progress=$2 ;;
    esac
    shift 2
done
gate() { echo "$1 $$" >"$gate_out" && read -r _ <"$gate_in"; }
read_clock() { read -r now _ </proc/self/schedstat; }

gate attach
read_clock
start=$now
while [ $((now - start)) -lt "$budget_ns" ]; do
    read_clock
    printf %s $((now % 9973)) 1<>"$progress"
done
printf '{"version": 1, "case": "%s", "status": "ok", "processes": [{"role": "main", "pid": %d}],
 "phases": [{"name": "work", "cpu_ns": %d}]}' "$FT_CASE" $$ $((now - start)) >"$truth"
gate end
