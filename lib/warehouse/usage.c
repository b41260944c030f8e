#include "lib/warehouse/usage.h"

void warehouse_usage_add(struct warehouse_usage *usage, const cJSON *object)
{
    usage->statements += json_int(object, "statements", 0);
    usage->engine_ms += json_int(object, "engine_ms", 0);
    usage->bytes += json_int(object, "bytes", 0);
}

void warehouse_usage_put(cJSON *object, struct warehouse_usage usage)
{
    json_put_int(object, "statements", usage.statements);
    json_put_int(object, "engine_ms", usage.engine_ms);
    json_put_int(object, "bytes", usage.bytes);
}
