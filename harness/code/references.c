#include "harness/code/references.h"

GPtrArray *references_of(const Expectation *expectation)
{
    GPtrArray *elements = g_ptr_array_new();
    for (guint i = 0; i < expectation->checks->len; i++) {
        const Check *check = expectation->checks->pdata[i];
        pattern_list_elements(check->of, elements);
        pattern_list_elements(check->stack, elements);
    }
    return elements;
}
