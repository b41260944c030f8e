/* Sockets that have a name and no file. */
#pragma once

/* A descriptor, or -1 unless a process of our own user listens on `name`. */
int local_socket_connect(const char *name);
