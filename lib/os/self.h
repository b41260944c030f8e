#pragma once

/* A path to this running program, even after its file is replaced. path_real gives the file. */
#define OWN_PROGRAM "/proc/self/exe"
