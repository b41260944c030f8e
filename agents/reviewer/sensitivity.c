#include "agents/reviewer/sensitivity.h"

#include <ctype.h>

#include "lib/base/buf.h"
#include "lib/base/text.h"

/* homePhone2 becomes _home_phone */
static const char *words_of(struct arena *arena, const char *name)
{
    struct buf words = buf_new(arena);
    for (size_t i = 0; name[i]; i++) {
        unsigned char c = name[i], before = i ? name[i - 1] : ' ';
        if (!isalpha(c))
            continue;
        if (!isalpha(before) || (isupper(c) && islower(before)))
            buf_add_char(&words, '_');
        buf_add_char(&words, (char)tolower(c));
    }
    return words.text;
}

static bool ends_with_any(const char *words, const char *const *endings)
{
    for (; *endings; endings++)
        if (text_ends_with(words, *endings))
            return true;
    return false;
}

enum sensitivity name_sensitivity(struct arena *arena, const char *name)
{
    static const char *const personal[] = {"_email",
                                           "_e_mail",
                                           "_phone",
                                           "_telephone",
                                           "_phone_number",
                                           "_mobile_number",
                                           "_address",
                                           "_address_line",
                                           "_street",
                                           "_ssn",
                                           "_social_security_number",
                                           "_passport",
                                           "_passport_number",
                                           "_national_id",
                                           "_tax_id",
                                           "_iban",
                                           "_card_number",
                                           "_credit_card",
                                           "_dob",
                                           "_date_of_birth",
                                           "_birth_date",
                                           "_birthdate",
                                           "_birthday",
                                           "_ip",
                                           "_license_number",
                                           NULL};
    static const char *const names[] = {"_first_name", "_last_name", "_full_name", "_surname",
                                        NULL};
    const char *words = words_of(arena, name);
    strings parts = text_split(arena, words, "_");
    if (!parts.count || TEXT_IS_ANY(parts.items[0], "has", "is", "num", "count", "total", "hashed",
                                    "masked", "redacted", "paid", "via", "by"))
        return PLAIN;
    return ends_with_any(words, personal) ? LOOKS_PERSONAL
           : ends_with_any(words, names)  ? PERSONS_NAME
                                          : PLAIN;
}
