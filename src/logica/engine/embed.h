/* Embeds a file of DATA_DIR in the program's read-only data. It costs no memory until it is read,
 * and all processes on a host share one copy. */
#ifndef LOGICA_ENGINE_EMBED_H
#define LOGICA_ENGINE_EMBED_H

#ifdef __APPLE__
#define READ_ONLY_BEGIN ".const_data\n"
#define READ_ONLY_END ".text\n"
#define LABEL(name) ".private_extern _" #name "\n_" #name ":\n"
#else
#define READ_ONLY_BEGIN ".pushsection .rodata\n"
#define READ_ONLY_END ".popsection\n"
#define LABEL(name) ".globl " #name "\n.hidden " #name "\n" #name ":\n"
#endif

/* Declares `name` as the contents of `file`. The label is global, since link-time optimisation may
 * move its users to other objects. */
#define EMBED(Type, name, file)                                                                    \
    __asm__(READ_ONLY_BEGIN ".balign 64\n" LABEL(name) ".incbin \"" DATA_DIR "/" file              \
                                                       "\"\n" READ_ONLY_END);                      \
    extern const Type name __attribute__((visibility("hidden")))

#endif
