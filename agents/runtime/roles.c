/* Every role that a worker can play, and what each may ask of the supervisor. */
#include "agents/llm/client_tool.h"
#include "agents/llm/guards/guards.h"
#include "agents/llm/judge/backer.h"
#include "agents/llm/repairer/repairer.h"
#include "agents/plan/planner.h"
#include "agents/proof/pin.h"
#include "agents/reviewer/reviewer.h"
#include "agents/runtime/worker.h"
#include "agents/tools/censor.h"
#include "agents/tools/impact.h"
#include "agents/tools/tools.h"
#include "agents/trace/trace.h"
#include "lib/base/text.h"

static const struct role roles[] = {
    {"verifier", MAY_USE_GATEWAY | MAY_ASK_LLM, verifier_run},
    {"value-verifier", MAY_USE_GATEWAY | MAY_ASK_LLM, value_verifier_run},
    {"backer", MAY_USE_GATEWAY | MAY_ASK_LLM, backer_run},
    {"repairer", MAY_USE_GATEWAY | MAY_ASK_LLM, repairer_run},
    {"guard", MAY_USE_GATEWAY, guard_run},
    {"confirmer", MAY_USE_GATEWAY, confirmer_run},
    {"reviewer", MAY_USE_GATEWAY | MAY_ASK_LLM, reviewer_run},
    {"planner", MAY_USE_GATEWAY, planner_run},
    {"pinner", MAY_USE_GATEWAY, pinner_run},
    {"tool", MAY_USE_GATEWAY, tool_worker_run},
    {"client-tool", MAY_USE_GATEWAY, client_tool_run},
    {"censor", MAY_USE_GATEWAY, censor_run},
    {"impact", MAY_USE_GATEWAY, impact_run},
    {"origins", MAY_USE_GATEWAY, origins_run},
    {"trace", MAY_USE_GATEWAY, trace_worker_run},
};

const struct role *role_find(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(roles); i++)
        if (text_equal(roles[i].name, name))
            return &roles[i];
    return NULL;
}
