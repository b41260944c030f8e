#include "lib/base/folder.h"

#include <dirent.h>

#include "lib/base/text.h"

strings folder_list(struct arena *arena, const char *folder)
{
    strings names = {0};
    DIR *listing = opendir(folder);
    if (!listing)
        return names;
    for (struct dirent *entry; (entry = readdir(listing));)
        if (!TEXT_IS_ANY(entry->d_name, ".", ".."))
            vec_push(arena, &names, arena_strdup(arena, entry->d_name));
    closedir(listing);
    strings_sort(&names);
    return names;
}
