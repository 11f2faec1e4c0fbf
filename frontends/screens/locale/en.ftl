### Every sentence that the program says to a player. The other languages have the same ids and
### blanks. A pack's names take no article, since nothing is known of their grammar. What stands
### between backquotes is a command.

## Commands

verb-up = up
verb-down = down
verb-left = left
verb-right = right
verb-wait = wait
verb-go = go
verb-gather = gather
verb-visit = visit
verb-fight = fight
verb-enter = enter
verb-open = open
verb-buy = buy
verb-sell = sell
verb-reload = reload
verb-refresh = refresh
verb-use = use
verb-drop = drop
verb-craft = craft
verb-repair = repair
verb-store = store
verb-take = take
verb-leave = leave
verb-wield = wield
verb-equip = equip
verb-unequip = unequip
verb-target = target
verb-throw = throw
verb-make = make
verb-fetch = fetch
verb-tidy = tidy
verb-pin = pin
verb-hints = hints
verb-runs = runs
verb-face = face
verb-explore = explore
verb-undo = undo
verb-restart = restart
verb-attack = attack
verb-flee = flee
verb-cast = cast
verb-charge = charge
verb-learn = learn
verb-accept = accept
verb-refuse = refuse
verb-say = say
verb-choose = choose
verb-journal = journal
verb-skills = skills
verb-world = world
verb-look = look
verb-map = map
verb-bag = bag
verb-chest = chest
verb-recipes = recipes
verb-inspect = inspect
verb-goal = goal
verb-log = log
verb-save = save
verb-load = load
verb-saves = saves
verb-delete = delete
verb-yes = yes
verb-no = no
verb-auto = auto
verb-back = back
verb-new = new
verb-help = help
verb-quit = quit
word-all = all
takes-thing = THING
takes-resource = ITEM [N]
takes-npc = SOMEONE
takes-monster = MONSTER
takes-portal = PORTAL
takes-door = DOOR
takes-item = ITEM
takes-items = ITEM [N]
takes-recipe = RECIPE [N]
takes-name = NAME
takes-bot = [BOT]
takes-aimed-skill = SKILL [DIRECTION]
takes-skill = SKILL
takes-quest = [QUEST]
takes-order = [name|date]
word-name = name
word-date = date
takes-seed = [SEED]
takes-zone = [ZONE]
takes-all = [all]
takes-aimed-item = ITEM [WHERE]
takes-direction = DIRECTION
word-at = at
word-spare = spare
word-daily = daily
word-none = none
word-aim = aim
word-step = step
takes-pinned = [RECIPE]
takes-hints = none|aim|step
typed-needless = This game has no use for `{ $verb }`.
typed-no-mark = No { $name } is in the clear within { $tiles } tiles.
purpose-move = Step, or harvest, talk, fight or enter there.
purpose-wait = Let a turn pass, or N of them.
purpose-go = Walk up to the nearest one, or onto a tile such as 3,4.
purpose-gather = Walk and harvest until you have N more.
purpose-visit = Walk up to them and talk.
purpose-fight = Walk up to one and fight, with your best weapon.
purpose-enter = Walk up to it and go through.
purpose-open = Walk up to it and open it.
purpose-buy = Buy it, paying from the bag and then the chest.
purpose-sell = Sell it, from the bag.
purpose-reload = Apply your edits to the pack.
purpose-refresh = Make afresh the zones that the pack has changed since your save.
purpose-use = Use one up.
purpose-drop = Put it on the ground, or in some games throw it away.
purpose-craft = Make it, from the bag and then the chest.
purpose-repair = Mend everything in the bag.
purpose-store = Put it in the chest.
purpose-take = Take it from the chest, or on the map from the ground.
purpose-leave = Go back to the map.
purpose-wield = Take a weapon in hand.
purpose-equip = Put it on, in place of what is in its way.
purpose-throw = Throw or shoot it: at the nearest foe, at one that you name, one way, or at a tile such as 3,4.
purpose-make = Gather what it lacks, make its parts, and have it crafted.
purpose-fetch = Only gather what it lacks.
purpose-tidy = Go and repair everything, and store what is not needed. `repair all` and `store spare` each do half.
purpose-pin = Keep what it lacks on show. Alone, take the pin out.
purpose-hints = Show no goal, only the aim, or the next step too. `goal` always tells.
purpose-runs = Your games that have ended, and your bests.
purpose-face = Turn without a step. `use ITEM DIRECTION` turns first too.
purpose-explore = Walk to unseen ground, and stop at anything new.
purpose-undo = Take the last move back.
purpose-restart = Go back to when you came into this room.
purpose-unequip = Take it off.
purpose-target = Aim at another foe, by its name or its number.
purpose-attack = Strike once, or for as long as it is safe.
purpose-flee = Try to get away.
purpose-look = What is around, and how far.
purpose-map = The whole zone.
purpose-bag = What you carry.
purpose-chest = What you have stored.
purpose-recipes = What can be made, and what is missing.
purpose-inspect = All about an item, a monster or a place.
purpose-goal = A sensible thing to do next.
purpose-log = The latest messages.
purpose-save = Save the game under a name.
purpose-load = Go on from a save. NAME.txt is a classic one.
purpose-saves = List the saves.
purpose-delete = Delete a save.
purpose-cast = Use a skill. It aims itself unless you say where. Its name alone will do.
purpose-charge = Spend a turn making a skill stronger.
purpose-learn = Raise a stat or a skill.
purpose-accept = Take a quest on.
purpose-refuse = Turn it down, for now.
purpose-say = Give an answer, or bring a topic up.
purpose-choose = Choose a class or a mode.
purpose-journal = Your quests, by date or by name.
purpose-skills = Your stats and skills.
purpose-world = The world map.
purpose-auto = Watch a bot play on: careful, casual or reckless.
purpose-back = Close a page or a menu.
purpose-new = Start again. It also takes a difficulty.
purpose-help = This page.
purpose-quit = Stop playing.
help-intro = Arrow keys move. Type a menu’s number, or a command. Tab completes it, and on an empty line fills in the suggested one. Ctrl-P and Ctrl-R bring back earlier commands.
help-map = On the map
help-visit = With someone
help-fight = In a fight
help-anywhere = Anywhere
help-names = The start of a name is enough, and `@3` is the bag’s third slot. N may be `all`.

## What was typed

typed-too-long = That line is too long to be a command.
typed-unknown-verb = “{ $typed }” is not a command. `help` lists them.
typed-misspelt-verb = “{ $typed }” is not a command. Did you mean `{ $meant }`?
typed-unknown-name = Nothing is called “{ $typed }”. `{ $list }` shows what there is.
typed-misspelt-name = Nothing is called “{ $typed }”. Did you mean { $meant }?
typed-too-little = `{ $verb }` needs more: type `{ $usage }`.
typed-too-much = `{ $verb }` takes nothing after it, so “{ $typed }” is too much.
typed-unsuited = That cannot be done with “{ $typed }”: type `{ $usage }`.
typed-ambiguous = “{ $typed }” could be: { $names }.
typed-bad-slot = Slots are `@1`, `@2` and so on, as `bag` shows them.
typed-nothing-to-gather = There is nothing beside you to eat or gather. To go and find some, type `{ $usage }`.
typed-bad-count = “{ $typed }” is not a count. Give a whole number from 1, or `all`.
typed-bad-number =
    { $count ->
        [0] There is no menu to choose from.
       *[other] The menu’s numbers go from 1 to { $count }.
    }
typed-at-title = No game has begun. Choose a number, or type `new`.

## Refusals

named = { $name }: { $text }
no-game-over = The game is over. `new` starts another.
no-in-fight = Not during a fight. Win it, or `flee`.
no-in-visit = Not during a visit. `leave` first.
no-not-visiting = That is done with someone: `visit` them first.
no-not-fighting = That is done in a fight, and you are not in one.
no-edge = The world ends there.
no-budging = There is no room behind it.
no-wrong-ground = The tile ahead must be { $name }.
no-littered = Something lies there. Pick it up first.
no-shutting-in = { $name } would block the only way past.
no-not-thrown = { $name } is not for throwing.
no-out-of-range = Aim at another tile, within { $tiles } of yours.
no-such-floor = There is no floor that way.
no-not-by-hand = { $name } cannot be made by hand: `make` takes you to a crafter.
no-turning = You face that way already.
no-going-back = There is no going back in this game.
no-nothing-to-undo = There is nothing to take back.
no-blocked = { $thing } blocks the way.
no-blocked-by-seat = Someone is in the way.
no-level = Opens at level { $level }.
no-other-end = It has no other end with room to come out.
no-tool = Needs { $tool } or better.
no-broken = { $item } is broken, and needs repair.
no-room = No room in the bag for { $item }.
no-more-weapons =
    { $most ->
        [one] The bag holds only one weapon.
       *[other] The bag holds at most { $most } weapons.
    }
no-more-armor =
    { $most ->
        [one] The bag holds only one piece of armour.
       *[other] The bag holds at most { $most } pieces of armour.
    }
no-slot = There is nothing in slot { $slot }.
no-not-in-bag =
    { $have ->
        [0] You carry no { $item }.
       *[other] You carry only { $have } { $item }.
    }
no-not-in-chest =
    { $have ->
        [0] The chest has no { $item }.
       *[other] The chest has only { $have } { $item }.
    }
no-zero = The count must be 1 or more.
no-last-gear = { $item } is the last of its sort, and you may need it.
no-use = { $item } is not something to use up.
no-full-health = You are at full health.
no-reach = Nothing is in reach.
no-harm = That cannot harm { $name } just now.
no-further-level = You are at the last level, so it would teach you nothing.
no-change = { $name } would stay at { $value }.
no-longer = { $name } is in effect already, for as long.
no-cure = There is no { $name } to end.
no-effect = It would change nothing just now.
no-lies-at = { $item } lies { $place }.
no-not-on-ground = { $have ->
    [0] No { $item } lies here.
   *[other] Only { $have } { $item } can be reached from here.
}
place-here = at your feet
place-at = at column { $x }, row { $y }
no-service-craft = Nothing is crafted here.
no-service-repair = Nothing is repaired here.
no-service-storage = There is no chest here.
no-service-trade = Nothing is bought or sold here.
no-not-their-craft = { $item } is not made here.
no-not-sold = { $item } is not for sale here.
no-not-bought = Nobody buys { $item } here.
no-locked = { $need ->
    [one] Locked. It needs { $item }.
   *[other] Locked. It needs { $need } { $item }, and you carry { $have }.
}
no-locked-stored = Locked. It needs { $need } { $item } in the bag, where you have { $have }: `take` the rest from the chest.
no-crafted-elsewhere = Made only in: { $zones }.
no-crafted-nowhere = Not made anywhere.
no-ingredient = Needs { $need } { $item }, and you have { $have }.
no-weapon = You have no weapon that is not broken.
no-must-wield = First choose a weapon to `wield`.
no-not-a-weapon = { $item } is not a weapon.
no-in-hand = { $item } is already in your hand.
no-recipes = There is no recipe here.
no-other = That cannot be done now.
tool-of-tier = a tier { $tier } { $kind }

## Events

did-walk = You walk { $steps } steps.
did-wait = You wait.
did-enter = { $zone }.
did-gain = You get { $count } { $item } ({ $owned } in all).
did-craft = You make { $count } { $item }.
did-buy = You buy { $count } { $item }.
did-sell = You sell { $count } { $item }.
did-unlock = { $thing } opens.
did-leave-behind = You cannot carry { $count } more { $item }: left behind for good.
did-set-down = No room for { $count } { $item }: it waits on the ground { $place }, until you stand there with room.
did-take-up = You pick up { $count } { $item }.
did-put-down = You put down { $count } { $item }.
did-see = You see: { $names }.
did-find = You find { $name } ({ $place }).
did-map = The lie of the place is clear to you.
did-identify = { $guise } is { $name }.
did-wake = { $name } wakes.
did-go-away = { $name } goes away.
did-fall = On the ground: { $count } { $item }.
did-throw = You let fly { $name }.
did-build = You put { $name } in place.
did-sleep = You sleep until dawn.
did-undo = Undone.
did-restart = The room is as you found it.
zone-floor = { $name }, floor { $depth }
did-spend = −{ $count } { $item }.
did-use = You use { $item }.
did-drop = You drop { $count } { $item }.
did-store = You store { $count } { $item }.
did-take = You take { $count } { $item }.
did-break = { $item } breaks!
did-repair =
    { $count ->
        [0] Nothing needed repair.
        [one] One item is as good as new.
       *[other] { $count } items are as good as new.
    }
did-engage = You face { $foe }.
did-wield = { $item } is in your hand.
did-strike =
    { $blows ->
        [one] You hit for { $damage }.
       *[other] You hit { $blows } times for { $damage }.
    }
did-suffer =
    { $blows ->
        [one] { $foe } hits you for { $damage }.
       *[other] { $foe } hits you { $blows } times for { $damage }.
    }
did-hurt = You lose { $damage } HP.
did-heal = You regain { $hp } HP.
did-heal-foe = { $foe } regains { $hp } HP.
did-defeat = { $foe } falls!
did-flee = You get away.
did-not-flee = You fail to get away.
did-learn = +{ $xp } xp.
did-level = Level { $level }! You are healed, to { $hp } HP.
did-open = { $portal } is now open.
did-win = You have won!
did-lose = You have lost.
errand-arrived =
    { $way ->
        [up] { $thing } is right above you.
        [down] { $thing } is right below you.
        [left] { $thing } is on your left.
       *[right] { $thing } is on your right.
    }
auto-playing = The { $bot } bot is playing, at ×{ $pace }. Enter pauses; → and ← change its speed.
auto-gives-up-on = The bot stops: it sees no way to get past or obtain this: { $name }.
auto-paused = The bot has paused. Enter has it go on, or you can take over.
auto-gives-up = The bot sees no way forward, and stops.
errand-too-long = You stop for breath.
errand-danger = You stop short of { $thing }: { $verdict }. Move onto it if you mean to fight.
errand-no-way = There is no way there.
errand-could-die = The next blow could kill you. Heal, `flee`, or `attack` once if you dare.
errand-could-fall = You stop: the next move could be your last. Make it yourself if you dare.
errand-touch = { $thing } hurts whoever touches it, and you have nothing to strike it with from here.
errand-already-there = You are there already.
errand-elsewhere = { $thing }: not in this zone. Try { $zone }.
errand-cut-off = { $thing }: something blocks the way there.
errand-no-known-way = { $thing }: you know no open way there.
errand-returning = { $thing }: none just now, but `wait` and it will be back.
errand-none = { $thing }: there is none to be found on the map.
errand-all-seen = There is nothing more to see that you can safely walk to.
errand-beyond-harm = There is more to see, but only across ground that is not safe. Cross it yourself.
errand-under-fire = You stop: you are under attack, or the way is marked.
errand-unseen = { $thing }: you have not seen any.

## Facts

you = You
fact-damage = damage { $damage }
fact-tier = tier { $tier }
fact-resist = resists { $percent }%
fact-most = { $most } at most
fact-uses =
    { $uses ->
        [one] 1 use
       *[other] { $uses } uses
    }
fact-uses-left = { $left }/{ $uses } uses
fact-broken = broken
fact-heals = heals { $amount }
fact-hurts = costs { $amount } HP
fact-gives = { $amount } { $item }
fact-rare = { $gift } ({ $percent }% chance)
fact-takes = takes { $amount } { $item }
fact-xp = { $amount } xp
fact-wins = wins the game
fact-loses = loses the game
odds-safe = safe
odds-risky = risky
odds-marked = { $blows ->
    [one] 1 blow
   *[other] { $blows } blows
  }, but your tile is about to be struck
odds-easy = easy
odds-deadly = deadly
odds-too-tough = too tough
odds =
    { $blows ->
        [one] { $verdict }, 1 blow, no damage, { $weapon }
       *[other] { $verdict }, { $blows } blows, about { $damage } damage, { $weapon }
    }
odds-short = { $verdict }, your weapons can deal { $dealt } of its { $hp } HP
odds-lasts = weapon lasts
odds-breaks = weapon breaks
odds-unarmed = bare-handed
odds-with = with { $name }
odds-healing =
    { $doses ->
        [one] { $verdict } if you heal once
       *[other] { $verdict } if you heal { $doses } times
    }
remark-level = level { $level }
remark-locked = locked
remark-tool = needs a tool
remark-broken = tool broken
remark-weapon = no weapon
remark-asleep = asleep
remark-not-growing = not growing
compare-first = You carry nothing of its sort.
compare-better = Better than your { $item } ({ $facts }).
compare-same = As good as your { $item } ({ $facts }).
compare-worse = Weaker than your { $item } ({ $facts }).
about-facts = It has: { $facts }.
about-owned =
    { $stack ->
        [1] You have { $bag } in the bag and { $chest } in the chest.
       *[other] You have { $bag } in the bag and { $chest } in the chest. A slot holds { $stack }.
    }
about-harvests = Harvests: { $names }.
about-sources = Comes from: { $names }.
about-no-slot = Takes no slot.
about-sold-by = Sold by: { $names }.
about-bought-by = Bought by: { $names }.
about-opens = Opens: { $names }.
about-lock = Opens for whoever carries { $items }.
about-lock-consumes = Opening it uses up { $items }.
about-makes = Crafts: { $names }.
about-sells = Sells: { $names }.
about-buys = Buys: { $names }.
about-uses = Goes into: { $names }.
about-recipe = Made from { $items }.
about-free = Made from nothing.
about-body = { $hp } HP. Its blow costs you { $damage }.
about-tool = Needs { $tool } or better, and wears it by { $percent }%.
about-bare-hands = Needs no tool.
about-portal = Leads from { $from } to { $to } at level { $level }. The way back is free.
about-crafts = Crafts this zone’s recipes.
about-repairs = Repairs for free.
about-stores = Keeps your chest.
about-spoils = Yields: { $facts }.
about-returns =
    { $turns ->
        [one] Comes back after a turn.
       *[other] Comes back after { $turns } turns.
    }
about-never-returns = Does not come back.
about-found-in = Found in: { $names }.
about-holds = Home to: { $names }.
about-blocks = Nobody can walk there.
about-floor = You can walk there.
look-here = You are at column { $x }, row { $y }, in a zone of { $width } by { $height }.
look-away =
    { $steps ->
        [0] beside you ({ $bearing })
        [one] 1 step ({ $bearing })
       *[other] { $steps } steps ({ $bearing })
    }
look-leg =
    { $way ->
        [up] { $tiles } up
        [down] { $tiles } down
        [left] { $tiles } left
       *[right] { $tiles } right
    }

## Goals

goal-aim = Goal:
goal-step = Next:
goal-type = { $step } → `{ $command }`
aim-defeat = Defeat { $thing }, and win.
aim-harvest = Harvest { $thing }, and win.
aim-unlock = Open { $thing }, and win.
aim-use = Use { $item }, and win.
aim-upgrade =
    { $owned ->
        [0] Get better gear: { $item } ({ $facts }).
       *[other] Get one more { $item }, to last through long fights.
    }
aim-open = Reach level { $level }, which opens { $thing }.
aim-level = Reach level { $level }.
aim-fight = Beat { $thing }.
aim-escape = Get away alive.
aim-heal = Get your health back.
aim-wear = Make use of { $item }.
aim-top-up = Top up what is running out.
aim-explore = See what else is here.
aim-loot = Take what there is to take.
aim-identify = Find out what you carry.
aim-descend = Go deeper.
aim-ascend = Climb back up.
aim-search = Look for a way on that you have missed.
aim-tend = Tend what you grow.
step-face = Turn: { $way }
aim-none = There is nothing to win here. Explore as you like.
aim-unknown = No way forward comes to mind. Look around, or start again.
aim-not-now = There is no goal to suggest just now.
step-find = Get { $count } more { $item }, from { $thing }
step-touch =
    { $verb ->
        [gather] Harvest { $thing }
        [fight] Fight { $thing }
        [enter] Go through { $thing }
        [open] Open { $thing }
       *[visit] Visit { $thing }
    }
step-at = { $deed }, at { $thing }
step-craft = Craft { $item }
step-buy = Buy { $item }
step-sell = Sell { $item }
step-repair = Repair your gear
step-store = Store { $item } to make room
step-take = Take { $item } from the chest
step-could-fall = The next step could be your last: heal or cure yourself first
step-drop = Drop { $item } to make room
step-use = Use { $item }
step-wield = Take { $item } in hand
step-await = Wait for { $thing } to come back
step-aside = Step aside, so that what was here can come back

## Screens

gauge-hp = HP
gauge-xp = XP
gauge-full = max
status-level = Level { $level }
status-bag = Bag { $used }/{ $slots }
status-turn = Turn { $turn }
title-bag = Bag: { $used } of { $slots } slots
title-chest = Chest
title-recipes = Recipes
title-goal = What next
title-log = Messages, latest first
title-help = Help
title-craft = Craft
title-buy = Buy
title-sell = Sell
title-store = Store in the chest
title-take = Take from the chest
title-drop = Drop for good
title-at-hand = Pick up or answer
at-hand-none = Nothing lies within reach.
title-victory = Victory!
title-defeat = Defeat
ending-won = You have won { $game }, at level { $level }, in { $turns } turns.
ending-lost = Your journey ends in { $zone }, at level { $level }, after { $turns } turns.
seed = This world’s seed is { $seed }.
bag-empty = The bag is empty.
chest-empty = The chest is empty.
counted = { $count } { $item }
recipe-missing = Missing { $items }.
recipe-ready = You have it all.
recipe-makes = makes { $items }
fight-blow = Its blow costs you { $damage } HP.
fight-strongest-blow = Its strongest blow costs you { $damage } HP.
fight-odds = Odds:
fight-could-die = Its next blow could kill you!
offer-step = Step
offer-fight = Fight { $thing }:
offer-harvest = Harvest { $thing }:
offer-open = Open { $thing }
offer-push = Push { $thing }
offer-cross = On to { $zone }
offer-toll = (uses up { $items })
quoted = “{ $text }”
offer-visit = Talk to { $thing }
offer-enter = Go through { $thing } to { $zone }
menu-new = New game
menu-help = Help
menu-quit = Quit
menu-wait = Wait
menu-use = Use { $item }
menu-drop = Drop…
menu-craft = Craft…
menu-craft-ready = { $ready } of { $all } recipes can be made now
menu-buy = Buy…
menu-buy-ready = { $ready } of { $all } can be bought now
menu-sell = Sell…
menu-sell-ready = { $ready } of { $all } can be sold now
trade-pays = pays { $price } each
trade-nothing = pays nothing
trade-one-of = { $item } (one of { $count })
menu-repair = Repair
menu-repair-detail =
    { $worn ->
        [0] nothing is worn
        [one] 1 item is worn
       *[other] { $worn } items are worn
    }
menu-store = Store…
menu-take = Take…
menu-leave = Leave
menu-attack = Attack
menu-attack-unarmed = bare hands: damage { $damage }
menu-attack-all = Keep attacking
menu-attack-all-detail = until it falls, the weapon breaks or you could die
menu-flee = Flee
menu-flee-detail = { $percent }% chance
menu-wield = Wield { $item }
menu-wield-costs = (takes the round)
action-use = Use
action-drop = Drop one
action-drop-all = Drop all

## The terminal

terminal-back = Enter: back
terminal-more = ↑↓ scroll · Enter: more
terminal-end = ↑↓ scroll · Enter: back
terminal-tips = Tab: suggestion · `bag` `map` `help`
terminal-nearby = Nearby:
terminal-choices = Choices:
terminal-unavailable = Not possible.

## Saves

menu-continue = Continue
menu-load = Load…
menu-packs = Other games…
menu-new-edition = New game: { $name }
menu-save = Save…
menu-new-save = New save
menu-replace-save = Replace “{ $name }”
slot-fresh-name = save { $number }
title-difficulty = Choose a difficulty
difficulty-easy = Easy
difficulty-normal = Normal
difficulty-hard = Hard
title-packs = Choose a game
title-save = Save the game
menu-delete = Delete…
menu-yes = Yes
menu-no = No
title-load = Load a game
title-delete = Delete a save
title-question = Are you sure?
title-notices = Take note
slot-played =
    { $hours ->
        [0] { $minutes } min
       *[other] { $hours } h { $minutes } min
    }
slot-classic = classic save, { $date }
slot-turn = turn { $turn }
slot-altered = with --set
slot-on-timer = In play
slot-on-arrival = On arrival
slot-on-quitting = On quitting
slot-on-leaving = Set aside
slot-on-edit = Before an edit
slot-unreadable = damaged, or from a newer version
saves-none = There is no save yet.
saves-off = Nothing is saved or loaded here.
save-done = Saved as “{ $name }”.
save-kept = What had that name is kept as “{ $name }”.
save-in-use = { $file } is a pack’s file or this game’s input, and is not replaced. Choose another name.
save-classic-lacks = The classic copy, { $name }.txt, cannot hold: { $lacking }.
gap-difficulty = the difficulty
gap-settings = the --set values
gap-time = the turn
gap-scene = the scene
gap-counters = counters and skills
gap-statuses = statuses
gap-story = quests and deeds
gap-belongings = what is stored, and its wear
gap-timers = timers
gap-things = foes’ wounds and moves
gap-ground = some of the ground
gap-piles = what lies on the ground
gap-locks = unlocked portals
save-auto = The game is saved as “{ $name }”.
save-auto-last = Your last game is saved as “{ $name }”.
save-failed = The game could not be saved, and any earlier save is as it was: { $cause }
save-auto-failed = The autosave failed, and any earlier save is as it was: { $cause }
save-classic-failed = The classic save was not written: { $cause }
save-no-codes = No classic save was written, since these have no `code`: { $names }.
save-lost = A lost game is not saved.
save-bad-name = “{ $typed }” cannot name a save. Use up to 60 letters, digits, spaces, dots, - and _, starting with a letter or a digit.
load-done = Loaded “{ $name }”.
load-missing = There is no save “{ $name }”. `saves` lists them.
load-misspelt = There is no save “{ $name }”. Did you mean “{ $meant }”?
load-failed = That save cannot be loaded: { $cause }
delete-done = Deleted “{ $name }”.
delete-failed = It could not be deleted: { $cause }
record-failed = The recording has stopped: { $cause }
ask = { $question } Type `yes` or `no`.
ask-none = Nothing has been asked.
ask-other-pack = { $file } is a save of another game, { $pack }. Replace it?
ask-other-game = { $file } is a save of another play-through. Replace it?
ask-foreign = { $file } was not written by this version of the program, or has been changed since. Replace it?
ask-kept = { $file } holds things that the pack no longer has. Replace it?
ask-delete = Delete “{ $name }” for good?
ask-quit = { $cause }. Quit all the same?
ask-leave-game = { $cause }. Leave this game all the same?
notice-vanished =
    { $count ->
        [one] The pack no longer has “{ $id }”, so it is left out.
       *[other] The pack no longer has “{ $id }”, so { $count } of them are left out.
    }
notice-kept = “{ $name }” is left as it was, and autosaves will go to a new file.
notice-setting = The setting { $setting } no longer fits the pack, and is left out.
notice-folder = The pack that was in { $folder } is gone, so another with the same id is used. If it has moved, name its folder with `--load`.
notice-unwalled = You could not have gone on from where you stood, and have been moved to the nearest safe tile.
notice-displaced = The zone that you were in is gone, so you are in { $zone }.
notice-new-zone = { $zone } is new, and has been added to the world.
notice-redrawn = { $zone } has been made afresh.
notice-new-portal = { $thing } has been added to the world.
notice-outdated = { $zone } has changed in the pack, and is here as you saved it.
notice-refresh = `refresh` makes the changed zones afresh, after keeping the game as it is.
notice-undone = That undid some of what was done in { $zone }.
notice-timer-cut = A timer now runs for as long as the pack says.
notice-interrupted = What you were in the middle of no longer fits the pack, and has ended.
notice-thing-hp = The HP of { $thing }
refresh-none = No such zone differs from the pack’s.
menu-refresh = Make the changed zones afresh
menu-keep-zones = Go on as it is
notice-adjusted = { $what } was { $was }, and by the pack’s rules is { $now }.
notice-level = The level
notice-xp = Xp
notice-threshold = The xp for the next level
notice-hp = HP
notice-max-hp = Maximum HP
notice-durability = The durability of { $item }
notice-overflowed = { $count } { $item } did not fit the bag, and went to the chest.
notice-spilled = { $count } { $item } did not fit the bag, and can be taken from the ground.
notice-none-of = { $item } is listed with a quantity of 0, and is left out.
notice-stand-in = The pack has no monster { $code }: in { $zone } it becomes { $thing }.
notice-skipped = The unknown section “{ $name }”, at line { $line }, was skipped.
notice-nothing-wins = This world has no boss, so it cannot be won.
notice-dead-portal = { $thing }, in { $zone }, has no other end and leads nowhere.
notice-no-portal = This world lacks the portal { $thing }.
notice-no-gear = You own no weapon and no tool.

## The window

window-menu = Menu
window-resume = Back to the game
window-title = Title screen
window-reload = Reload the pack
window-options = Options
window-controls = Controls
window-credits = Credits
window-log = Messages
window-on = On
window-off = Off
window-auto = Automatic
window-music = Music
window-sound = Sound effects
window-brightness = Brightness
window-scale = Map scale
window-full-screen = Full screen
window-reduced-motion = Reduced motion
window-language = Language
window-language-name = English
window-press-key = Press a key…
window-reset-keys = Reset the keys
window-keys-note = The arrows, Enter, Escape and the numbers always work. Click a tile to walk there, or a thing to act on it.
window-pad-note = Controller: A chooses or follows the goal, B goes back, X waits, Y opens the bag, Back the map, and Start the menu.
window-level-up = Level up!
window-later = Choose later
window-dodged = dodged
window-needs = Have / need
window-settings-failed = The options could not be kept: { $what }
window-credits-pack = A game for tomlquest: { $what }.
window-credits-engine = The engine, and the words, pictures and music of the games that come with it, are by the tomlquest contributors, under the MIT or Apache-2.0 licence.
window-credits-font = The type is Inter, by the Inter Project Authors, under the SIL Open Font License 1.1.
window-credits-sdl = The window is opened by SDL2, under the zlib licence.
window-licences = Licences
page-download = Download a save
page-upload = Load from a file
page-close = Close
page-needs-scripts = This game needs JavaScript, which is turned off here. If this is a preview, open the file in a browser.
page-old-browser = This game could not start. It needs a browser from 2023 or later, and the whole of its file.
page-crashed = The game has stopped on a fault. Reload the page to go on from its last save.
page-storage-full = This browser’s storage is full, so your game is not being kept. Download it before you leave, or delete old saves.
page-storage-forbidden = This browser does not let the page store anything, so your game is not being kept. Download it before you leave.
page-no-game = No game has begun, so there is nothing to download yet.
touch-confirm = OK
touch-screen = the screen
touch-aim = Tap where to aim, or use the pad. The menu’s button gives up.
touch-song = Touch the lanes as the notes reach the line.
touch-note = Tap a tile to walk there, or a thing to act on it. The pad steps, and OK follows the goal or acts. Rest a finger on anything to learn about it, and drag to scroll.
control-up = Up
control-down = Down
control-left = Left
control-right = Right
control-confirm = Choose, or follow the goal
control-wait = Wait
control-bag = Bag
control-recipes = Recipes
control-map = Map
control-explore = Explore
control-undo = Undo
control-restart = Restart
control-face = Turn
control-throw = Throw
window-aim-throw = Move the mark, or click a tile. [{ $confirm }] throws, [{ $next }] picks the next foe, and [{ $back }] puts it away.
window-aim-face = Which way? Press a direction, or click a tile.
key-enter = Enter
key-space = Space
window-key-swapped = That key was taken, so “{ $what }” has this one’s old key.
key-escape = Esc

## Reloading

reload-done = Reloaded: { $changes }.
reload-same = Reloaded: the pack is as it was.
reload-built-in = This pack is built in, so it has no files to edit. `tomlquest new --copy` makes a copy that has.
reload-failed = The edit is not applied, and the game is as it was.
reload-kept = The game as it was before is saved as “{ $name }”.
watch-failed = The pack cannot be watched, so type `reload` after an edit: { $cause }
change-added = { $key } added
change-removed = { $key } removed
change-value = { $key } { $before } → { $after }
change-other = { $key } changed
change-more = { $count } more

## Skills, statuses and the story

task-defeat = defeat { $thing }
task-harvest = gather { $thing }
task-open = open { $thing }
task-find = find { $thing }
task-change = destroy { $thing }
task-enter = reach { $thing }
task-carry = carry { $thing }
unmet-task = You must first { $task }.
unmet-flag = Needs: { $name }.
unmet-at-least = { $name }: { $have } of { $value } needed.
unmet-at-most = { $name }: { $have }, and at most { $value } is allowed.
unmet-with = Only while: { $name }.
unmet-without = Not while: { $name }.
unmet-grounded = Not while you are in the air.
unmet-done = First finish the quest “{ $name }”.
unmet-in = Only in { $name }.
unmet-chose = Only for: { $name }.
unmet-night = Only by night.
unmet-day = Only by day.
unmet-calm = Not while a foe is after you.
unmet-open-ground = Only on open, empty ground.
unmet-not-open-ground = Not on open ground.
unmet-not-calm = Only while a foe is after you.
unmet-not-duelled = Only before your first duel.
unmet-every = { $name } must be a multiple of { $value }, and is { $have }.
no-blocked-low = { $thing }: only a flier gets across.
no-unknown-skill = You have not learnt { $name }.
no-cooling = { $turns ->
    [one] { $name } is ready in 1 turn.
   *[other] { $name } is ready in { $turns } turns.
}
no-target = No foe is in sight within { $tiles } tiles.
no-charging = { $name } cannot be charged.
no-more-charge = { $name } is fully charged.
no-landing = You cannot land on this: { $name }.
no-not-taught = { $name } is not taught here.
no-at-maximum = At its maximum.
no-quest-taken = You have taken that quest already.
no-not-on-offer = That is not on offer now.
no-must-choose = Choose one of the answers first.
modifier-damage-percent = damage { $value }%
modifier-resist-percent = resistance { $value }%
modifier-dodge-percent = dodge { $value }%
modifier-speed-percent = speed { $value }%
modifier-air-speed-percent = air speed { $value }%
modifier-refill-percent = refill { $value }%
modifier-thrift-percent = savings { $value }%
modifier-max-hp = health { $value }
area-line = a line of { $tiles }
area-cone = a cone of { $tiles }
area-cross = a cross of { $tiles }
area-radius = within { $tiles }
area-target = range { $tiles }
fact-lasting = { $what } for { $turns ->
    [one] 1 turn
   *[other] { $turns } turns
}
fact-leaves = leaves { $thing }
fact-leaves-something = leaves something
fact-flies = takes off
fact-lands = lands
fact-cures = cures { $name }
fact-changes = turns { $from } to { $to }
fact-clears = clears { $name }
fact-teleports = takes you to { $name }
fact-checkpoint = sets a checkpoint
fact-passes-time = brings on dusk or dawn
fact-rebuilds = makes the zone anew
fact-places = puts { $name } ahead
fact-finds-secrets = finds what is hidden
fact-maps = shows the map
fact-identifies = tells what your items are
fact-descends = leads down
fact-ascends = leads up
fact-sleeps = sleep until dawn
fact-unknown = unknown until used
fact-thrown = thrown up to { $tiles } tiles: { $what }
about-touch = Move onto it: { $facts }.
about-slides = It carries on whatever comes onto it.
about-carries = It carries whatever comes onto it: { $way }.
about-step = On stepping there: { $facts }.
about-stand = Each turn there: { $facts }.
about-leave = On stepping off: { $facts }.
about-ending = When its time is up: { $facts }.
about-cover = With something pushed onto it: { $facts }.
about-pushed = It can be pushed, and never pulled.
about-unmet = You have not come across that.
about-grows-days = { $count ->
    [one] It changes after a day of growth.
   *[other] It changes after { $count } days of growth.
}
about-grows-turns = It changes after { $count } turns of growth.
about-grows-on = It grows only on: { $names }.
fact-plays = starts { $name }
fact-unmasks = shows your last opponent’s role
fact-inquest = tells whether either of the last two out was of { $name }
fact-sometimes = at times { $what }
fact-cooldown = cooldown { $turns }
odds-on-map = { $blows ->
    [one] { $verdict }: 1 blow.
   *[other] { $verdict }: about { $blows } blows, and { $damage } damage to you.
}
did-cast = { $name }!
did-warn = { $foe } readies { $name }: get off the marked tiles!
did-ready = { $foe } readies { $name }!
did-delay = There is no room for { $name } yet. It will come when there is.
did-expire = { $name } is gone.
did-leave-open = The question stays open: you can still `say` your answer.
did-charge = You charge { $name } (+{ $charges }).
did-dodge = You dodge.
did-miss = { $name } dodges.
did-afflict = { $name }!
did-count = { $name }: { $value }.
did-begin-quest = New quest: { $name }.
did-finish-quest = Quest finished: { $name }!
did-checkpoint = You will come back here if you fall.
did-revive = You fall, and wake at your last checkpoint.
did-dusk = Night falls.
did-dawn = Day { $day } dawns.
did-run-away = The pack’s effects kept setting each other off, and were stopped. `tomlquest check` may say which.
status-day = Day { $day }
status-night = Night { $day }
menu-charge = Charge { $name }
menu-learn = Grow stronger
menu-accept = Accept
menu-refuse = Refuse
menu-go-on = Go on
menu-walk-off = Walk off
menu-take-up = Pick up { $item }
menu-answer = Answer: { $text }
title-learn = Stats and skills to raise
title-skills = Stats and skills
title-world = The world
title-quest = Quest: { $name }
title-journal = Journal: { $percent }% done
title-mode = What sort of game?
title-class = Who will you be?
title-record = Your best. { $name }: { $value }
skills-none = You have no stats or skills.
quest-goal = Goal:
quest-reward = Reward:
journal-open = Open
journal-done = Finished
journal-done-on = done on day { $day }
journal-done-at = done on turn { $turn }
journal-by-name = Sort by name
journal-by-date = Sort by date
journal-none = You have taken no quest yet.
world-ruled = held by { $name }
world-conquered = conquered
world-unknown = unexplored
world-here = you are here
slot-done = { $percent }% done
ending-won-plainly = You have finished { $game }, in { $turns } turns.
ending-lost-plainly = You fell in { $zone }, after { $turns } turns.
offer-eat = Eat { $thing }:
errand-noticed = A foe is after you.
unlocks-failed = What you have unlocked could not be kept: { $cause }
aim-quest = { $name }: { $tasks }.
aim-learn = Raise { $name }.
aim-call = Pay a visit: { $thing }.
aim-story = Press on.
step-pick-up = Pick up { $item }
aim-hold-out = Hold out.
step-dodge = Step off the marked tile
aim-dodge = Get out of harm’s way.
step-approach = Get nearer
step-make-for = Make for { $thing }
step-say = Say “{ $name }”
step-choose = Choose { $name }
step-leave = Take your leave
step-close-in = Close in
step-learn = Learn { $name }
step-accept = Accept “{ $name }”
step-eat = Eat { $thing }
control-journal = Journal
control-skills = Skills
control-world = World
takes-count = [N]
title-modes = Where will you start?
menu-next = Next: { $name }
menu-again = Play again
ending-won-timed = You have won in { $zone }, in { $time }.
ending-lost-timed = You fell in { $zone }, after { $time }.
aim-reach = Reach { $thing }, and win.
offer-touch = Do not touch { $thing }
offer-pick-up = Pick up { $thing }
look-underfoot = under you
look-fuse = { $turns ->
    [one] goes off in 1 turn
   *[other] goes off in { $turns } turns
}
no-busy = { $turns ->
    [one] You can act again in 1 turn.
   *[other] You can act again in { $turns } turns.
}
no-barred = Something is in the way.
fact-lasting-seconds = { $what } for { $seconds } s
did-go-off = { $name } goes off!
did-lose-life = You lose a life.
terminal-live = `Arrows` move   `P` pauses
terminal-live-skill = `Space` { $what }
terminal-paused = Paused. `Enter` goes on. Or type a command: `save NAME`, `help`, `quit`
window-paused = Paused

# Songs

song-hit = ✓ Hit
song-on-the-beat = ✓ Perfect
song-early = ✓ Early, { $ms } ms
song-late = ✓ Late, { $ms } ms
song-timing = Perfect: { $exact }. Early: { $early }. Late: { $late }.
terminal-song-held = Hold the chord’s keys, and press `Space`. Keep a long note’s down.
terminal-live-charge = `C` charges
window-calibrate = Sound and screen delay
window-sound-delay = Sound delay
window-screen-delay = Screen delay
window-measure-sound = Measure the sound delay
window-measure-screen = Measure the screen delay
window-tap-uneven = Those taps were too uneven to tell. Once more.
window-tap-sound = Press { $what } on each click that you hear.
window-tap-screen = Press { $what } each time that the mark crosses the line.
window-calibrate-note = If your strikes are always late, raise these. The music is played, and the chords are drawn, that much sooner.
window-guarded = blocked
window-aim-skill = Aim with a direction, or click. { $confirm } aims for you, and { $back } gives up.
window-aim-charge = Its number again charges it.
window-hold-to-charge = Hold to charge, turn to aim, and let go.
song-holding = ✓ Hold…
song-held = ✓ Held
song-wrong = ✗ Wrong
song-missed = ✗ Missed
song-beat = Beat
song-score = Score { $score }
song-streak = { $streak } in a row
song-hits = { $hits }/{ $chords }, { $percent }%
song-best = (best: { $score })
song-passed = Well played!
song-great = A fine performance!
song-flawless = Not a note wrong!
song-share = { $percent }% ({ $needed }% to pass)
summary-songs = Best scores: { $songs }.
song-failed = It takes { $percent }% to pass.
song-again = Another go
song-give-up = Give up
song-how = Hold the chord’s keys, and press { $what }.
did-pass-song = You have played “{ $name }”.
did-fail-song = “{ $name }” got the better of you.
no-not-playing = Only in a song.
no-in-song = Not during a song.
no-off-the-beat = That beat is not on the line.
no-already-judged = That row takes no more strikes.
no-nothing-to-hold = You have no such long note in hand.
terminal-song = Type the chord’s keys, then `Space`. Type a long note’s again on each row.
terminal-lane-keys = W A

# Showdowns

showdown-you-are = You are { $name }: { $role }.
showdown-watch = You are out. Your side can still win.
showdown-answer = { $name } has asked for your role. Speak, or they will think that you are hiding it.
showdown-team-score = Team { $score }/{ $target }
showdown-rivals-score = { $team } win if they gather { $target } between them.
showdown-round = Round { $number }
showdown-own-camp = Your camp
showdown-other-camp = Other camp
showdown-camp = Camp { $number }
showdown-out = Out
showdown-vote = Vote
showdown-perks = Perks
showdown-fire = Fire
showdown-hurry = Fast-forward
showdown-voters = Chosen by { $names }
showdown-dealt = Dealt: { $roles }.
topic-any = Speak
topic-accuse = Accuse someone
topic-trust = Stand up for someone
topic-ask = Ask someone for their role
topic-findings = Tell what you have found out
remark-claim = { $way ->
    [0] { $role }, that’s me.
    [1] Me? { $role }.
   *[other] { $role }, and I’ll swear to it.
}
remark-finding = I have found { $name } out: { $role }.
remark-accuse = { $way ->
    [0] I don’t trust { $name }.
    [1] Keep an eye on { $name }.
   *[other] My money is on { $name }.
}
remark-accuse-rival = There is only one of us, so { $name } is lying.
remark-accuse-silent = { $name } was asked, and has not answered.
remark-accuse-back = { $name } points at me. Ask yourselves why.
remark-accuse-shot = { $name } was quick to shoot { $victim }.
remark-trust = { $way ->
    [0] I trust { $name }.
    [1] { $name } is one of us.
   *[other] Leave { $name } be.
}
remark-ask = { $way ->
    [0] { $name }, what is your role?
    [1] And you, { $name }? What are you?
   *[other] We haven’t heard from you, { $name }.
}
remark-is-true = It is true.
remark-claims = Claims: { $role }.
remark-claimed = claimed: { $role }
remark-accusers = Accused by { $names }.
remark-votes = Votes: { $votes }.
no-said-enough = You have said that, or all that you may this round.
no-nothing-to-say = That cannot be said now.
terminal-talk = `G` speak
control-talk = Speak
showdown-draw = Nobody wins.
showdown-winner = Winner, in round { $rounds }: { $team }.
title-vote = Who goes to the duel?
title-perks = Perks
title-seats = Who’s who
clue-role = { $name }: { $role }.
clue-enemies = { $first } and { $second } were enemies.
clue-one-side = { $first } and { $second } were on one side.
bout-both = { $first } and { $second } shoot each other.
bout-neither = { $first } and { $second } both hold their fire.
did-begin-round = Round { $number }: the camps are dealt again.
did-vote = { $voter } votes for { $choice }.
did-call = { $first } faces { $second }.
did-shoot = { $name } shoots { $target }.
no-not-in-showdown = This game has no duels.
no-not-in-this-phase = Not in this phase.
no-out = You are out.
no-not-in-camp = They are not in your camp.
no-not-duelling = You have nobody to fire at.
no-have-it = You have it already.
unmet-seats-out = Only once { $count } are out.
unmet-duelled = Only once you have stood in a duel.
reload-starts-again = The game starts again.
terminal-showdown = `V` vote   `B` perks   `Space` { $what }   `I` who’s who   `Enter` type
terminal-typing = The game goes on. Type a command, such as `chat hello`, or press `Enter`.

# Playing together

title-lobby = { $name }: lobby
lobby-loopback = Players on this computer can join with:
lobby-anywhere = Players on your network can join with:
lobby-own-address = YOUR-ADDRESS
lobby-song = Song: { $name }
lobby-showdown = Seats: { $seats }, with bots in { $bots }
lobby-ready = ✓ Ready
lobby-waiting = Not ready
lobby-get-ready = I’m ready
lobby-unready = I’m not ready
lobby-start = Start
lobby-other-song = Another song
lobby-other-size = Another number of seats
lobby-nobody = Nobody has joined yet.
lobby-not-ready = Waiting for { $names }.
lobby-back = Back to the lobby
lobby-awaiting-host = The host chooses what comes next.
party-host = Host
party-guest = Guest
party-came = { $name } has joined.
party-left = { $name } has left.
party-dropped = { $name } was dropped: { $why }.
party-bot-takes-over = A bot takes their seat.
party-none = Only with other players: see `tomlquest host` and `tomlquest join`.
party-not-now = Not in a game with other people.
party-not-begun = The game has not begun.
party-no-wait = With other people, time passes of itself.
party-host-is-ready = The host is always ready: `start` when the others are.
party-say-something = There is nothing in that to say.
party-nothing-to-host = { $name } has no song and no showdown to play together. These have: { $others }.
party-no-such-game = The pack has no game for that many seats.
party-no-secret = The roles cannot be dealt in secret: { $cause }.
party-cannot-listen = Cannot listen on { $address }: { $cause }.
party-unreachable = Cannot reach { $address }: { $cause }.
party-no-answer = { $address } does not answer as a host would: { $why }.
party-no-pack = The host plays “{ $id }”, which cannot be loaded here as the host has it. Name its folder with `--pack`.
party-refused = The host has turned you away: { $why }.
party-host-gone = The host is gone: { $why }.
parting-closed = the connection was closed
parting-stalled = the connection has stalled
parting-flood = too many lines were sent
parting-too-long = a line was too long
parting-garbage = a line made no sense
parting-version = it has version { $version }, and you have { $own }
parting-pack = its “{ $id }” is not the same as yours
parting-code = the join code is missing or wrong
parting-tries = the join code has been wrong too often
parting-full = there is no room
parting-begun = the game has begun
no-only-first-seat = Only the host can do that.
ask-end-for-all = That ends the game for everyone. Go on?
window-together = Play together…
window-name = Your name
window-address = The host’s address
window-code = Join code
window-join = Join
window-host-here = Host, for this computer
window-host-network = Host, for the local network
window-together-note = It is meant for a network that you trust, and is not encrypted.
window-chat = Chat
window-typing = Enter: done. Escape: cancel.
help-live = While the game runs, keys act at once: the arrows or W A S D move, Space acts, and P gives the prompt back.
help-song = In a song
help-showdown = In a showdown
help-together = With other players
verb-strike = strike
verb-hold = hold
verb-again = again
verb-vote = vote
verb-claim = claim
verb-accuse = accuse
verb-trust = trust
verb-ask = ask
verb-report = report
takes-role = [NAME] ROLE
takes-report = enemies|friends
word-enemies = enemies
word-friends = friends
purpose-claim = Say what your role is, or another’s. It need not be true.
purpose-accuse = Say that you suspect someone.
purpose-trust = Stand up for someone.
purpose-ask = Ask someone for their role.
purpose-report = Say what the last two who are out were to each other.
verb-fire = fire
verb-seats = seats
verb-ready = ready
verb-start = start
verb-lobby = lobby
verb-chat = chat
takes-lanes = LANES
takes-seat = NAME
takes-text = TEXT
takes-game = [SONG or SEATS]
purpose-strike = Play the chord on the bottom line, such as 13.
purpose-hold = Keep a long note down for this row.
purpose-again = Have another go at the song.
purpose-vote = Choose your camp’s duellist.
purpose-fire = Fire at your opponent.
purpose-seats = The camps, the duels so far, and what you know.
purpose-ready = Tell the host that you are ready.
purpose-start = For the host: begin.
purpose-lobby = For the host: bring everyone back to the lobby.
purpose-chat = Say something. In a showdown, only your camp hears.
control-vote = Vote
control-chat = Chat
window-live-pad-note = On a controller: the pad or the left stick moves, A acts, and Start opens the menu.
percent = { $value }%
unmet-airborne = Only while you are in the air.
unmet-none-left = { $name }: none.
control-perks = Perks
no-not-wearable = { $name } is not something to wear.
no-not-worn = You are not wearing { $name }.
no-worn = You are wearing { $name } already.
no-cursed = { $name } is cursed, and will not come off.
no-such-foe =
    { $count ->
        [one] There is only one foe.
       *[other] The foes’ numbers go from 1 to { $count }.
    }
no-aimed = You are aiming at that one already.
no-stock =
    { $left ->
        [0] { $name } is sold out.
       *[other] Only { $left } { $name } left.
    }
no-more-at-once = Each changes the price of the next, so { $most } is the most at once.
unmet-level = Needs level { $level }.
unmet-formula = You do not meet its condition.
did-equip = You put on { $name }.
did-equip-cursed = You put on { $name }. It is cursed, and will not come off!
did-unequip = You take off { $name }.
did-enchant = { $item } is now { $item } { $name }.
did-disenchant = { $item } loses “{ $name }”.
did-ambush = You are caught off guard!
did-target = You aim at { $name }.
did-critical = A critical blow!
did-critical-foe = { $foe } strikes a critical blow!
did-shrug = You shake off { $name }.
did-shrug-foe = { $foe } shakes off { $name }.
did-feel = You are weak to { $name }!
did-feel-foe = { $foe } is weak to { $name }!
did-ignore = { $name } cannot harm you.
did-ignore-foe = { $name } cannot harm { $foe }.
did-resist = You resist { $name }.
did-resist-foe = { $foe } resists { $name }.
did-skip = { $name }: you cannot act.
did-skip-foe = { $name }: { $foe } cannot act.
did-stray = { $name }: you lash out blindly!
did-stray-foe = { $name }: { $foe } lashes out blindly!
did-thwart = You were too slow: that can no longer be done.
did-run-off = { $name } runs off.
did-become = { $foe } turns into { $name }!
did-cast-foe = { $foe } uses { $name }!
did-afflict-foe = { $foe }: { $name }!
did-cure = { $name } ends.
did-cure-foe = { $foe }: { $name } ends.
did-strike-foe =
    { $blows ->
        [one] You hit { $foe } for { $damage }.
       *[other] You hit { $foe } { $blows } times for { $damage }.
    }
did-hurt-foe = { $foe } loses { $damage } HP.
did-level-unhealed = Level { $level }! Your health can now reach { $hp } HP.
did-learn-skill = You learn { $name }!
notice-taken-off = { $item } can no longer be worn there, and has been taken off.
fact-worn = worn
fact-cursed = cursed
fact-weak-to = weak to { $name } (+{ $percent }%)
fact-immune-to = immune to { $name }
fact-resists = resists { $name } { $percent }%
fact-knocks = knocks back { $tiles }
fact-guards = from the front, stops: { $what }
guard-blows = blows
guard-shots = shots
fact-cooldown-seconds = then { $seconds } s to wait
no-not-back = { $name }: not back yet.
did-guard = You keep it off.
did-meet-guard = { $name } keeps it off. Try from another side.
fact-on-turn = each turn: { $what }
fact-on-step = each step: { $what }
fact-on-hit = on a hit: { $what }
fact-on-hurt = when hurt: { $what }
fact-on-kill = on a kill: { $what }
fact-on-level = on a level: { $what }
fact-on-death = on falling: { $what }
fact-skips = loses { $percent }% of actions
fact-strays = { $percent }% of actions go astray
fact-fights = brings foes
fact-becomes = turns into { $name }
fact-flees = leaves the fight
fact-equips = puts on { $name }
fact-unequips = takes gear off
fact-enchants = enchants gear: { $name }
fact-disenchants = lifts “{ $name }”
area-foes = all foes
compare-armor = Armour
compare-no-change = No number changes
compare-in-place = { $what }, in place of { $names }.
about-chance = Chance to win by plain blows, from full health: { $whole }.{ $tenths }%.
about-chance-now = As this fight stands: { $whole }.{ $tenths }%.
fight-next = Next: { $name }.
foe-aims = { $name } will hit you for { $damage }!
foe-aims-later = In { $count } moves: { $name }, for { $damage }.
foe-later = In { $count } moves: { $name }.
foe-guards-up = On guard upwards.
foe-guards-down = On guard downwards.
foe-guards-left = On guard to the left.
foe-guards-right = On guard to the right.
menu-gear = Gear…
menu-explore = Explore
menu-tidy = Tidy up
menu-tidy-detail = Repair everything, and store what is not needed
menu-make = Make…
title-make = What to make
menu-make-it = Make it, start to finish
menu-fetch = Gather what it lacks
menu-pin = Pin it
menu-unpin = Take the pin out
pinned = { $name }:
step-make = Make { $item }
menu-gone = That is no longer on offer.
menu-daily = Today’s world
menu-daily-detail = The same for everyone, until midnight UTC
chore-none = Nothing needs it.
chore-lacks-nothing = Nothing is missing.
chore-no-item = You know no way to get { $item } yet.
chore-no-way = Nobody that you can reach would do that.
chore-decision = You stop, since the next step is yours to decide: { $step }.
hints-set = { $level ->
    [none] No goal is shown. `goal` still tells.
    [aim] Only the aim is shown. `goal` tells the next step.
   *[step] The next step is shown.
}
hints-fade = From here on you are shown only the aim. `goal` tells the next step, and `hints step` keeps it on show.
hints-ask = Ask for the next step
window-hints = Hints
hints-none = None
hints-aim = The aim
hints-step = The next step
control-tidy = Tidy up
ending-leaning = The game is over. That key was already being pressed: use another to go on.
summary-time = Played for { $time }.
summary-made = Made { $total }: { $names }.
summary-beaten = Beat { $total }: { $names }.
summary-killer = Killed by: { $name }.
summary-other-harm = harm with no striker
summary-blows = The last blows: { $blows }.
summary-unused = Left unused: { $items }.
title-runs = Past games
runs-tally = Games ended: { $games }. Won: { $wins }.
runs-fewest-turns = Fewest turns
runs-quickest = Quickest
runs-deepest = Deepest
runs-seed = seed { $seed }
runs-assisted = assisted
runs-failed = Your past games cannot be kept: { $cause }
menu-undo = Undo
menu-restart = Restart the room
menu-face = Turn…
menu-throw = Throw { $item }
menu-throw-at = Throw { $item } at { $thing }
action-throw = Throw
container-empty = It is empty.
title-gear = Gear
gear-none = You carry nothing to wear.
menu-equip = Put on { $item }
menu-unequip = Take off { $item }
action-equip = Put on
action-unequip = Take off
menu-target = Aim at { $name }
menu-level-perk = Perk: { $name }
trade-left = { $item } ({ $left } left)
trade-buy-back = Buy back { $item }
window-critical = critical!
ask-drop-key = A lock needs that, and what is dropped is gone for good. Drop it?
window-difficulty = Difficulty
terminal-chat = `T` chat
terminal-pause = `P` pause
ask-leave-table = The others will go on without you. Leave?
party-seat-range = The game has from { $fewest } to { $most } seats.
party-wrong-folder = The host plays “{ $id }”, which cannot be loaded from { $folder } as the host has it. `tomlquest check` says what is wrong there.
showdown-last-standing = None of the other side is left.
showdown-parity = They are as many as all the rest.
showdown-score = They have gathered enough between them.
party-reaching = Reaching { $address }…
