// The players that run inside this process: the bot, and the baselines.
#pragma once

#include "base/choice.h"
#include "play/saws/bot.h"
#include "play/saws/match.h"

#define BOT_NAME "gridc"

// The bot is the first.
NameAt builtin_name_at;

// `setup` is for the bot.
Player *builtin_player_new(size_t index, const Match *match, int32_t side, const BotSetup *setup);
