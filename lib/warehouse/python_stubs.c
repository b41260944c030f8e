#include "lib/warehouse/python_stubs.h"

#include <elf.h>
#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "lib/base/text.h"
#include "lib/os/loader.h"

enum { MAX_STUBS = 1024, STUB_SIZE = 1024, SEGMENT_ALIGNMENT = 64 * 1024 };

/* A whole shared object: one segment, a symbol table, and a GNU hash table. One bucket will do,
 * since the Bloom filter turns away the loader's questions about DuckDB's own symbols. */
struct stub_library {
    Elf64_Ehdr header;
    Elf64_Phdr segments[3];
    Elf64_Dyn dynamic[6];
    struct {
        uint32_t bucket_count, first_symbol, filter_words, filter_shift;
        uint64_t filter[512];
        uint32_t bucket, hashes[MAX_STUBS];
    } hash;
    Elf64_Sym symbols[1 + MAX_STUBS];
    char names[MAX_STUBS * 48];
    char zeroes[STUB_SIZE];
};

#define AT(member) offsetof(struct stub_library, member)

struct stub_writer {
    struct stub_library *library;
    size_t count, names_length;
};

static void add_stub(struct stub_writer *writer, const char *name)
{
    struct stub_library *library = writer->library;
    size_t size = strlen(name) + 1;
    if (writer->count == MAX_STUBS || writer->names_length + size > sizeof library->names)
        return; /* dlopen will name the symbol that it misses */
    uint32_t hash = 5381;
    for (const char *c = name; *c; c++)
        hash = hash * 33 + (unsigned char)*c;
    library->hash.filter[hash / 64 % library->hash.filter_words] |=
        (1ULL << hash % 64) | (1ULL << (hash >> library->hash.filter_shift) % 64);
    library->hash.hashes[writer->count++] = hash & ~1U;
    library->symbols[writer->count] = (Elf64_Sym){
        .st_name = (uint32_t)writer->names_length,
        .st_info = ELF64_ST_INFO(STB_GLOBAL, STT_OBJECT),
        .st_shndx = 1,
        .st_value = AT(zeroes),
    };
    memcpy(library->names + writer->names_length, name, size);
    writer->names_length += size;
}

static bool lies_within(size_t size, uint64_t offset, uint64_t length)
{
    return offset <= size && length <= size - offset;
}

static bool add_imports(struct stub_writer *writer, const char *file, size_t size)
{
    const Elf64_Ehdr *header = (const void *)file;
    if (size < sizeof *header || memcmp(file, ELFMAG, SELFMAG) != 0 ||
        !lies_within(size, header->e_shoff, header->e_shnum * sizeof(Elf64_Shdr)))
        return false;
    writer->library->header = *header; /* for its class, machine and ABI */
    const Elf64_Shdr *sections = (const void *)(file + header->e_shoff);
    for (const Elf64_Shdr *table = sections; table < sections + header->e_shnum; table++) {
        if (table->sh_type != SHT_DYNSYM || table->sh_link >= header->e_shnum)
            continue;
        const Elf64_Shdr *names = &sections[table->sh_link];
        if (!lies_within(size, table->sh_offset, table->sh_size) ||
            !lies_within(size, names->sh_offset, names->sh_size))
            return false;
        const Elf64_Sym *symbols = (const void *)(file + table->sh_offset);
        for (size_t i = 0; i < table->sh_size / sizeof *symbols; i++) {
            if (symbols[i].st_shndx != SHN_UNDEF || symbols[i].st_name >= names->sh_size)
                continue;
            const char *name = file + names->sh_offset + symbols[i].st_name;
            if (text_starts_with(name, "Py") || text_starts_with(name, "_Py"))
                add_stub(writer, name);
        }
        return true;
    }
    return false;
}

static int read_imports(struct error *err, struct stub_writer *writer, const char *module)
{
    int fd = open(module, O_RDONLY | O_CLOEXEC);
    if (fd < 0)
        return error_set(err, "%s", strerror(errno));
    struct stat status;
    size_t size = fstat(fd, &status) == 0 ? (size_t)status.st_size : 0;
    void *file = mmap(NULL, size, PROT_READ, MAP_PRIVATE, fd, 0);
    close(fd);
    bool readable = file != MAP_FAILED && add_imports(writer, file, size);
    if (file != MAP_FAILED)
        munmap(file, size);
    if (readable)
        return 0;
    error_set(err, "it is not a whole shared library");
    return error_hint(err, "Reinstall it beside dbt: pip install --force-reinstall duckdb");
}

static void finish_library(struct stub_library *library, size_t count)
{
    Elf64_Ehdr *header = &library->header;
    header->e_entry = header->e_shoff = header->e_shnum = header->e_shstrndx = 0;
    header->e_phoff = AT(segments);
    header->e_phnum = COUNT_OF(library->segments);
    const Elf64_Phdr segments[COUNT_OF(library->segments)] = {
        {PT_LOAD, PF_R | PF_W, 0, 0, 0, sizeof *library, sizeof *library, SEGMENT_ALIGNMENT},
        {PT_DYNAMIC, PF_R | PF_W, AT(dynamic), AT(dynamic), AT(dynamic), sizeof library->dynamic,
         sizeof library->dynamic, sizeof(uint64_t)},
        {.p_type = PT_GNU_STACK, .p_flags = PF_R | PF_W},
    };
    const Elf64_Dyn dynamic[COUNT_OF(library->dynamic)] = {
        {DT_GNU_HASH, {AT(hash)}},           {DT_SYMTAB, {AT(symbols)}},
        {DT_SYMENT, {sizeof(Elf64_Sym)}},    {DT_STRTAB, {AT(names)}},
        {DT_STRSZ, {sizeof library->names}}, {DT_NULL, {0}},
    };
    memcpy(library->segments, segments, sizeof segments);
    memcpy(library->dynamic, dynamic, sizeof dynamic);
    library->hash.bucket_count = library->hash.first_symbol = library->hash.bucket = 1;
    library->hash.hashes[count - 1] |= 1; /* ends the chain */
}

int python_stubs_load(struct error *err, const char *module)
{
    struct arena *arena = arena_new();
    struct stub_writer writer = {.library = NEW(arena, struct stub_library), .names_length = 1};
    writer.library->hash.filter_words = COUNT_OF(writer.library->hash.filter);
    writer.library->hash.filter_shift = 15;
    int rc = read_imports(err, &writer, module);
    if (rc == 0 && writer.count) {
        finish_library(writer.library, writer.count);
        rc = loader_open_bytes(err, "python-stubs", writer.library, sizeof *writer.library);
    }
    arena_free(arena);
    return rc;
}
