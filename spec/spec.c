#include "spec/spec.h"

#include "lib/base/buf.h"
#include "lib/base/text.h"
#include "spec/bullet.h"

bool spec_has_model(const struct spec *spec, const char *model)
{
    return section_find(spec, model) != NULL;
}

const char *spec_section(const struct spec *spec, const char *model)
{
    struct line *heading = section_find(spec, model);
    if (!heading)
        return NULL;
    struct buf out = buf_new(spec->arena);
    buf_add(&out, heading->text);
    section_each(line, heading) buf_printf(&out, "\n%s", line->text);
    return text_trim(spec->arena, out.text);
}

const char *spec_bullet(const struct spec *spec, const char *model, const char *label)
{
    struct bullet bullet;
    bool found = bullet_find(&bullet, spec->arena, section_find(spec, model), label);
    return found ? bullet_text(spec->arena, &bullet) : NULL;
}
