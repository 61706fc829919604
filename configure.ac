AC_INIT([Tabuleiro], [2.0.0])
AC_CONFIG_SRCDIR([src/main.c])
AC_PROG_CC
AC_PROG_AWK

AC_ARG_VAR([PKG_CONFIG], [the pkg-config program])
AC_CHECK_TOOL([PKG_CONFIG], [pkg-config], [false])
AS_IF([$PKG_CONFIG --exists ncursesw],
  [CURSES_CFLAGS=$($PKG_CONFIG --cflags-only-I ncursesw)
   CURSES_LIBS=$($PKG_CONFIG --libs ncursesw)],
  [AC_SEARCH_LIBS([wadd_wch], [ncursesw ncurses], [],
     [AC_MSG_ERROR([ncursesw is missing: run "make deps"])])
   AC_SEARCH_LIBS([tigetstr], [tinfow tinfo])
   CURSES_LIBS=$LIBS])
AC_SUBST([CURSES_CFLAGS])
AC_SUBST([CURSES_LIBS])

AC_CONFIG_FILES([config.mk:tools/config.mk.in])
dnl The real Makefile is committed; a separate build folder gets one that includes it.
AC_CONFIG_COMMANDS([forward],
  [test "$srcdir" = . || echo "include $srcdir/Makefile" >Makefile])
AC_OUTPUT
