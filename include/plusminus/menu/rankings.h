/* The tables of +- among a kiosk's ladders. */
#ifndef PLUSMINUS_MENU_RANKINGS_H
#define PLUSMINUS_MENU_RANKINGS_H

#include "app/ranking.h"

extern const RankingType plus_rankings[];

#endif
