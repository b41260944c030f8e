/* Sockets that have a name and no file. */
#pragma once

/* A descriptor, or -1 unless a process of our own user listens on `name`. */
int local_socket_connect(const char *name);
/* A listening one, for the next child to inherit; or -1. */
int local_socket_listen(const char *name);
