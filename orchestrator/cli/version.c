#include "orchestrator/cli/command.h"

const char program_version[] = "0.3.0";
