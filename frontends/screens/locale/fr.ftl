### Toutes les phrases que le programme dit au joueur, sous les mêmes clés qu’en anglais. Les noms
### d’un pack restent sans article ni accord, car leur genre est inconnu. Ce qui est entre accents
### graves est une commande.

## Commandes

verb-up = haut
verb-down = bas
verb-left = gauche
verb-right = droite
verb-wait = attendre
verb-go = aller
verb-gather = récolter
verb-visit = visiter
verb-fight = combattre
verb-enter = entrer
verb-open = ouvrir
verb-buy = acheter
verb-sell = vendre
verb-reload = recharger
verb-refresh = renouveler
verb-use = utiliser
verb-drop = jeter
verb-craft = fabriquer
verb-repair = réparer
verb-store = ranger
verb-take = prendre
verb-leave = partir
verb-wield = manier
verb-equip = équiper
verb-unequip = ôter
verb-target = viser
verb-throw = projeter
verb-make = faire
verb-fetch = réunir
verb-tidy = entretenir
verb-pin = épingler
verb-hints = conseils
verb-runs = parties
verb-face = tourner
verb-explore = explorer
verb-undo = annuler
verb-restart = recommencer
verb-attack = attaquer
verb-flee = fuir
verb-cast = lancer
verb-charge = concentrer
verb-learn = apprendre
verb-accept = accepter
verb-refuse = refuser
verb-say = dire
verb-choose = choisir
verb-journal = quêtes
verb-skills = talents
verb-world = monde
verb-look = regarder
verb-map = carte
verb-bag = sac
verb-chest = coffre
verb-recipes = recettes
verb-inspect = examiner
verb-goal = objectif
verb-log = journal
verb-save = sauver
verb-load = charger
verb-saves = sauvegardes
verb-delete = supprimer
verb-yes = oui
verb-no = non
verb-auto = auto
verb-back = retour
verb-new = nouvelle
verb-help = aide
verb-quit = quitter
word-all = tout
takes-thing = CHOSE
takes-resource = OBJET [N]
takes-npc = QUELQU’UN
takes-monster = MONSTRE
takes-portal = PORTAIL
takes-door = PORTE
takes-item = OBJET
takes-items = OBJET [N]
takes-recipe = RECETTE [N]
takes-name = NOM
takes-bot = [ROBOT]
takes-aimed-skill = TALENT [DIRECTION]
takes-skill = TALENT
takes-quest = [QUÊTE]
takes-order = [nom|date]
word-name = nom
word-date = date
takes-seed = [GRAINE]
takes-zone = [ZONE]
takes-all = [tout]
takes-aimed-item = OBJET [OÙ]
takes-direction = DIRECTION
word-at = sur
word-spare = surplus
word-daily = jour
word-none = aucun
word-aim = but
word-step = etape
takes-pinned = [RECETTE]
takes-hints = aucun|but|étape
typed-needless = `{ $verb }` ne sert à rien dans ce jeu.
typed-no-mark = { $name } : pas de tir dégagé à { $tiles } cases ou moins.
purpose-move = Avancer, ou récolter, parler, combattre, entrer.
purpose-wait = Laisser passer un tour, ou N tours.
purpose-go = Aller jusqu’au plus proche, ou sur une case comme 3,4.
purpose-gather = Marcher et récolter jusqu’à en avoir N de plus.
purpose-visit = Aller lui parler.
purpose-fight = Aller le combattre avec votre meilleure arme.
purpose-enter = Aller le franchir.
purpose-open = Aller jusqu’à elle et l’ouvrir.
purpose-buy = L’acheter, en payant du sac puis du coffre.
purpose-sell = Le vendre, depuis le sac.
purpose-reload = Appliquer vos modifications du pack.
purpose-refresh = Refaire les zones que le pack a changées depuis la sauvegarde.
purpose-use = En consommer un.
purpose-drop = Le poser par terre, ou dans certains jeux le jeter.
purpose-craft = Fabriquer, avec le sac puis le coffre.
purpose-repair = Remettre à neuf tout le sac.
purpose-store = Mettre au coffre.
purpose-take = Le sortir du coffre, ou sur la carte le ramasser.
purpose-leave = Revenir à la carte.
purpose-wield = Prendre une arme en main.
purpose-equip = L’équiper, à la place de ce qui gêne.
purpose-throw = Le lancer ou le tirer : sur l’ennemi le plus proche, sur celui que vous nommez, dans une direction, ou sur une case comme 3,4.
purpose-make = Réunir ce qui manque, en faire les pièces, et le fabriquer.
purpose-fetch = Seulement réunir ce qui manque.
purpose-tidy = Aller tout réparer, et ranger le superflu. `réparer tout` et `ranger surplus` en font chacun la moitié.
purpose-pin = Garder sous les yeux ce qui lui manque. Seul, retirer l’épingle.
purpose-hints = Ne rien montrer, seulement le but, ou aussi l’étape. `objectif` dit toujours tout.
purpose-runs = Vos parties terminées, et vos records.
purpose-face = Se tourner sans avancer. `utiliser OBJET DIRECTION` le fait aussi.
purpose-explore = Marcher vers l’inconnu, et s’arrêter à toute nouveauté.
purpose-undo = Reprendre le dernier coup.
purpose-restart = Revenir à votre arrivée dans cette salle.
purpose-unequip = L’ôter.
purpose-target = Viser un autre ennemi, par son nom ou son numéro.
purpose-attack = Frapper une fois, ou tant que c’est sans danger.
purpose-flee = Tenter de s’enfuir.
purpose-look = Ce qui vous entoure, et à quelle distance.
purpose-map = La zone entière.
purpose-bag = Ce que vous portez.
purpose-chest = Ce que vous avez rangé.
purpose-recipes = Ce qui se fabrique, et ce qui vous manque.
purpose-inspect = Tout sur un objet, un monstre ou un lieu.
purpose-goal = Une bonne chose à faire ensuite.
purpose-log = Les derniers messages.
purpose-save = Sauvegarder la partie sous un nom.
purpose-load = Reprendre une sauvegarde (NOM.txt : classique).
purpose-saves = Lister les sauvegardes.
purpose-delete = Supprimer une sauvegarde.
purpose-cast = Utiliser un talent. Il se vise seul si vous ne dites pas où. Son nom seul suffit.
purpose-charge = Passer un tour à renforcer un talent.
purpose-learn = Améliorer une aptitude ou un talent.
purpose-accept = Accepter une quête.
purpose-refuse = La refuser, pour l’instant.
purpose-say = Répondre, ou aborder un sujet.
purpose-choose = Choisir une classe ou un mode.
purpose-journal = Vos quêtes, par date ou par nom.
purpose-skills = Vos aptitudes et vos talents.
purpose-world = La carte du monde.
purpose-auto = Regarder jouer un robot : careful, casual ou reckless.
purpose-back = Fermer une page ou un menu.
purpose-new = Recommencer. Accepte aussi une difficulté.
purpose-help = Cette page.
purpose-quit = Arrêter de jouer.
help-intro = Les flèches vous déplacent. Tapez un numéro du menu, ou une commande. Tab la complète et, sur une ligne vide, propose la commande conseillée. Ctrl-P et Ctrl-R rappellent les précédentes.
help-map = Sur la carte
help-visit = Chez quelqu’un
help-fight = En combat
help-anywhere = Partout
help-names = Le début d’un nom suffit, et `@3` désigne la troisième case du sac. N peut être `tout`. Les commandes anglaises marchent aussi.

## Ce qui a été tapé

typed-too-long = Cette ligne est trop longue pour être une commande.
typed-unknown-verb = « { $typed } » n’est pas une commande. `aide` en donne la liste.
typed-misspelt-verb = « { $typed } » n’est pas une commande. Vouliez-vous dire `{ $meant }` ?
typed-unknown-name = Rien ne s’appelle « { $typed } ». `{ $list }` montre ce qu’il y a.
typed-misspelt-name = Rien ne s’appelle « { $typed } ». Vouliez-vous dire { $meant } ?
typed-too-little = `{ $verb }` ne suffit pas : tapez `{ $usage }`.
typed-too-much = `{ $verb }` ne prend rien à sa suite : « { $typed } » est de trop.
typed-unsuited = Impossible avec « { $typed } » : tapez `{ $usage }`.
typed-ambiguous = « { $typed } » peut désigner : { $names }.
typed-bad-slot = Les cases sont `@1`, `@2`, etc., comme `sac` les montre.
typed-nothing-to-gather = Il n’y a rien à manger ni à récolter à côté de vous. Pour en chercher, tapez `{ $usage }`.
typed-bad-count = « { $typed } » n’est pas une quantité. Donnez un entier à partir de 1, ou `tout`.
typed-bad-number =
    { $count ->
        [0] Il n’y a pas de menu.
       *[other] Les numéros du menu vont de 1 à { $count }.
    }
typed-at-title = Aucune partie n’est commencée. Choisissez un numéro, ou tapez `nouvelle`.

## Refus

named = { $name } : { $text }
no-game-over = La partie est finie. `nouvelle` en commence une autre.
no-in-fight = Pas pendant un combat. Gagnez-le, ou tentez de `fuir`.
no-in-visit = Pas pendant une visite. Il faut d’abord `partir`.
no-not-visiting = Cela se fait chez quelqu’un : allez d’abord le `visiter`.
no-not-fighting = Cela se fait en combat, et vous ne combattez pas.
no-edge = Le monde s’arrête là.
no-budging = Il n’y a pas de place derrière.
no-wrong-ground = Il faut { $name } devant vous.
no-littered = Quelque chose traîne là. Ramassez-le d’abord.
no-shutting-in = { $name } fermerait le seul passage.
no-not-thrown = { $name } ne se lance pas.
no-out-of-range = Visez une autre case, à { $tiles } cases ou moins.
no-such-floor = Il n’y a pas d’étage par là.
no-not-by-hand = { $name } ne se fait pas à la main : `faire` vous mène chez un artisan.
no-turning = Vous regardez déjà par là.
no-going-back = On ne revient pas en arrière dans ce jeu.
no-nothing-to-undo = Il n’y a rien à reprendre.
no-blocked = { $thing } bloque le passage.
no-blocked-by-seat = Quelqu’un bloque le passage.
no-level = S’ouvre au niveau { $level }.
no-other-end = Il n’a pas d’autre bout où l’on puisse sortir.
no-tool = Il faut { $tool } ou mieux.
no-broken = { $item } est hors d’usage, à réparer.
no-room = Pas de place dans le sac pour { $item }.
no-more-weapons =
    { $most ->
        [one] Le sac ne prend que { $most } arme.
       *[other] Le sac prend au plus { $most } armes.
    }
no-more-armor =
    { $most ->
        [one] Le sac ne prend que { $most } armure.
       *[other] Le sac prend au plus { $most } armures.
    }
no-slot = Il n’y a rien dans la case { $slot }.
no-not-in-bag =
    { $have ->
        [0] Votre sac ne contient pas : { $item }.
       *[other] Votre sac ne contient que { $have } × { $item }.
    }
no-not-in-chest =
    { $have ->
        [0] Le coffre ne contient pas : { $item }.
       *[other] Le coffre ne contient que { $have } × { $item }.
    }
no-zero = La quantité doit être d’au moins 1.
no-last-gear = { $item } : il vous en faut garder au moins un de ce type.
no-use = { $item } ne se consomme pas.
no-full-health = Vous êtes en pleine santé.
no-reach = Rien n’est à portée.
no-harm = Cela ne peut pas blesser { $name } pour l’instant.
no-further-level = Vous êtes au dernier niveau : cela ne vous apprendrait rien.
no-change = { $name } resterait à { $value }.
no-longer = { $name } agit déjà, pour aussi longtemps.
no-cure = Il n’y a rien à lever : { $name } n’agit pas.
no-effect = Cela ne changerait rien pour l’instant.
no-lies-at = { $item } se trouve { $place }.
no-not-on-ground = { $have ->
    [0] Pas de { $item } par terre ici.
   *[other] Il n’y a que { $have } × { $item } à portée de main.
}
place-here = à vos pieds
place-at = colonne { $x }, ligne { $y }
no-service-craft = On ne fabrique rien ici.
no-service-repair = On ne répare rien ici.
no-service-storage = Il n’y a pas de coffre ici.
no-service-trade = Ici, rien ne s’achète ni ne se vend.
no-not-their-craft = { $item } ne se fabrique pas ici.
no-not-sold = { $item } n’est pas en vente ici.
no-not-bought = Ici, personne n’achète cela : { $item }.
no-locked = { $need ->
    [one] Verrouillé. Il faut : { $item }.
   *[other] Verrouillé. Il faut { $need } × { $item }, et vous en portez { $have }.
}
no-locked-stored = Verrouillé. Il faut { $need } × { $item } dans le sac, qui en contient { $have } : le reste est au coffre.
no-crafted-elsewhere = Se fabrique seulement dans : { $zones }.
no-crafted-nowhere = Ne se fabrique nulle part.
no-ingredient = Il faut { $need } × { $item }, et vous en avez { $have }.
no-weapon = Vous n’avez aucune arme en état.
no-must-wield = Choisissez d’abord une arme à `manier`.
no-not-a-weapon = { $item } n’est pas une arme.
no-in-hand = Vous avez déjà { $item } en main.
no-recipes = Il n’y a aucune recette ici.
no-other = C’est impossible pour l’instant.
tool-of-tier = un outil « { $kind } » de rang { $tier }

## Événements

did-walk = Vous faites { $steps } pas.
did-wait = Vous attendez.
did-enter = { $zone }.
did-gain = Vous obtenez { $count } × { $item } ({ $owned } en tout).
did-craft = Vous fabriquez { $count } × { $item }.
did-buy = Vous achetez { $count } × { $item }.
did-sell = Vous vendez { $count } × { $item }.
did-unlock = { $thing } s’ouvre.
did-leave-behind = Impossible de porter { $count } × { $item } de plus : c’est perdu.
did-set-down = Pas de place pour { $count } × { $item } : cela vous attend par terre { $place }, dès que vous y serez avec de la place.
did-take-up = Vous ramassez { $count } × { $item }.
did-put-down = Vous posez { $count } × { $item }.
did-see = Vous voyez : { $names }.
did-find = Vous découvrez { $name } ({ $place }).
did-map = Le plan des lieux vous apparaît.
did-identify = { $guise }, c’est { $name }.
did-wake = { $name } se réveille.
did-go-away = { $name } s’en va.
did-fall = Par terre : { $count } × { $item }.
did-throw = Vous lancez { $name }.
did-build = Vous mettez en place { $name }.
did-sleep = Vous dormez jusqu’à l’aube.
did-undo = Coup annulé.
did-restart = La salle est comme à votre arrivée.
zone-floor = { $name }, étage { $depth }
did-spend = −{ $count } { $item }.
did-use = Vous utilisez { $item }.
did-drop = Vous jetez { $count } × { $item }.
did-store = Vous rangez { $count } × { $item }.
did-take = Vous prenez { $count } × { $item }.
did-break = { $item } se brise !
did-repair =
    { $count ->
        [0] Rien n’était à réparer.
        [one] Un objet est remis à neuf.
       *[other] { $count } objets sont remis à neuf.
    }
did-engage = Vous affrontez { $foe }.
did-wield = Vous avez { $item } en main.
did-strike =
    { $blows ->
        [one] Vous infligez { $damage }.
       *[other] Vous infligez { $damage } en { $blows } coups.
    }
did-suffer =
    { $blows ->
        [one] { $foe } vous inflige { $damage }.
       *[other] { $foe } vous inflige { $damage } en { $blows } coups.
    }
did-hurt = Vous perdez { $damage } PV.
did-heal = Vous regagnez { $hp } PV.
did-heal-foe = { $foe } regagne { $hp } PV.
did-defeat = { $foe } succombe !
did-flee = Vous prenez la fuite.
did-not-flee = Vous ne parvenez pas à fuir.
did-learn = +{ $xp } XP.
did-level = Niveau { $level } ! Vous voilà à { $hp } PV.
did-open = { $portal } s’ouvre à vous.
did-win = Vous avez gagné !
did-lose = Vous avez perdu.
errand-arrived =
    { $way ->
        [up] { $thing } est juste au-dessus de vous.
        [down] { $thing } est juste en dessous de vous.
        [left] { $thing } est à votre gauche.
       *[right] { $thing } est à votre droite.
    }
auto-playing = Le robot { $bot } joue, à ×{ $pace }. Entrée : pause ; → et ← changent sa vitesse.
auto-gives-up-on = Le robot s’arrête, faute de voir comment franchir ou obtenir ceci : { $name }.
auto-paused = Le robot est en pause. Entrée le relance, ou bien prenez la main.
auto-gives-up = Le robot ne voit plus comment avancer, et s’arrête.
errand-too-long = Vous vous arrêtez pour souffler.
errand-danger = Vous vous arrêtez devant { $thing } : { $verdict }. Avancez sur lui pour combattre quand même.
errand-no-way = Aucun chemin n’y mène.
errand-could-die = Le prochain coup peut vous tuer. Soignez-vous, tentez de `fuir`, ou osez `attaquer`.
errand-could-fall = Vous vous arrêtez : le prochain pas pourrait être le dernier. Faites-le vous-même si vous l’osez.
errand-touch = { $thing } blesse quiconque le touche, et vous n’avez rien pour le frapper d’ici.
errand-already-there = Vous y êtes déjà.
errand-elsewhere = { $thing } : pas dans cette zone. Essayez { $zone }.
errand-cut-off = { $thing } : quelque chose bloque le chemin.
errand-no-known-way = { $thing } : vous n’y connaissez aucun chemin libre.
errand-returning = { $thing } : plus rien pour l’instant, il suffit d’`attendre`.
errand-none = { $thing } : introuvable sur la carte.
errand-all-seen = Il n’y a plus rien à voir qui soit accessible sans risque.
errand-beyond-harm = Il reste à voir, mais au-delà d’un sol dangereux. Traversez-le vous-même.
errand-under-fire = Vous vous arrêtez : on vous attaque, ou le chemin est marqué.
errand-unseen = { $thing } : vous n’en avez pas vu.

## Faits

you = Vous
fact-damage = dégâts { $damage }
fact-tier = rang { $tier }
fact-resist = protège de { $percent } %
fact-most = { $most } au plus
fact-uses =
    { $uses ->
        [one] 1 usage
       *[other] { $uses } usages
    }
fact-uses-left = { $left }/{ $uses } usages
fact-broken = hors d’usage
fact-heals = soigne { $amount }
fact-hurts = coûte { $amount } PV
fact-gives = { $amount } { $item }
fact-rare = { $gift } ({ $percent } % de chances)
fact-takes = retire { $amount } { $item }
fact-xp = { $amount } XP
fact-wins = fait gagner la partie
fact-loses = fait perdre la partie
odds-safe = sûr
odds-risky = risqué
odds-marked = { $blows ->
    [one] 1 coup
   *[other] { $blows } coups
  }, mais votre case va être frappée
odds-easy = facile
odds-deadly = mortel
odds-too-tough = trop fort
odds =
    { $blows ->
        [one] { $verdict }, 1 coup, sans dégât, { $weapon }
       *[other] { $verdict }, { $blows } coups, env. { $damage } dégâts, { $weapon }
    }
odds-short = { $verdict }, vos armes ôtent { $dealt } de ses { $hp } PV
odds-lasts = l’arme tient
odds-breaks = l’arme casse
odds-unarmed = à mains nues
odds-with = avec { $name }
odds-healing = { $verdict } en vous soignant { $doses } fois
remark-level = niveau { $level }
remark-locked = verrouillé
remark-tool = outil requis
remark-broken = outil cassé
remark-weapon = sans arme
remark-asleep = endormi
remark-not-growing = ne pousse pas
compare-first = Vous ne portez rien de tel.
compare-better = Mieux que votre { $item } ({ $facts }).
compare-same = Vaut votre { $item } ({ $facts }).
compare-worse = Moins bien que votre { $item } ({ $facts }).
about-facts = Propriétés : { $facts }.
about-owned =
    { $stack ->
        [1] Vous en avez { $bag } dans le sac et { $chest } au coffre.
       *[other] Vous en avez { $bag } dans le sac et { $chest } au coffre. Une case en tient { $stack }.
    }
about-harvests = Permet de récolter : { $names }.
about-sources = Provient de : { $names }.
about-no-slot = Ne prend aucune case.
about-sold-by = En vente chez : { $names }.
about-bought-by = Racheté par : { $names }.
about-opens = Ouvre : { $names }.
about-lock = S’ouvre à qui porte { $items }.
about-lock-consumes = L’ouvrir consomme { $items }.
about-makes = Fabrique : { $names }.
about-sells = Vend : { $names }.
about-buys = Achète : { $names }.
about-uses = Entre dans : { $names }.
about-recipe = Se fabrique avec { $items }.
about-free = Se fabrique sans rien.
about-body = { $hp } PV. Son coup vous coûte { $damage }.
about-tool = Demande { $tool } ou mieux, et l’use de { $percent } %.
about-bare-hands = Ne demande aucun outil.
about-portal = Relie { $from } à { $to } dès le niveau { $level }. Le retour est libre.
about-crafts = Fabrique les recettes de la zone.
about-repairs = Répare gratuitement.
about-stores = Garde votre coffre.
about-spoils = Rapporte : { $facts }.
about-returns =
    { $turns ->
        [one] Revient après { $turns } tour.
       *[other] Revient après { $turns } tours.
    }
about-never-returns = Ne revient pas.
about-found-in = Se trouve dans : { $names }.
about-holds = On y trouve : { $names }.
about-blocks = On ne peut pas y marcher.
about-floor = On peut y marcher.
look-here = Vous êtes colonne { $x }, ligne { $y }, dans une zone de { $width } sur { $height }.
look-away =
    { $steps ->
        [0] à côté ({ $bearing })
        [one] à 1 pas ({ $bearing })
       *[other] à { $steps } pas ({ $bearing })
    }
look-leg =
    { $way ->
        [up] { $tiles } en haut
        [down] { $tiles } en bas
        [left] { $tiles } à gauche
       *[right] { $tiles } à droite
    }

## Objectifs

goal-aim = But :
goal-step = Ensuite :
goal-type = { $step } → `{ $command }`
aim-defeat = Vaincre { $thing }, et gagner.
aim-harvest = Récolter { $thing }, et gagner.
aim-unlock = Ouvrir { $thing }, et gagner.
aim-use = Utiliser { $item }, et gagner.
aim-upgrade =
    { $owned ->
        [0] Mieux s’équiper : { $item } ({ $facts }).
       *[other] Encore 1 × { $item }, pour tenir les longs combats.
    }
aim-open = Atteindre le niveau { $level }, qui ouvre { $thing }.
aim-level = Atteindre le niveau { $level }.
aim-fight = Battre { $thing }.
aim-escape = En sortir en vie.
aim-heal = Reprendre des forces.
aim-wear = Profiter de { $item }.
aim-top-up = Refaire le plein de ce qui s’épuise.
aim-explore = Voir ce qu’il y a d’autre ici.
aim-loot = Prendre ce qu’il y a à prendre.
aim-identify = Découvrir ce que vous portez.
aim-descend = Descendre plus bas.
aim-ascend = Remonter.
aim-search = Chercher un passage qui vous a échappé.
aim-tend = Soigner vos cultures.
step-face = Se tourner : { $way }
aim-none = Il n’y a rien à gagner ici. Explorez à votre guise.
aim-unknown = Aucune piste en vue. Regardez autour de vous, ou recommencez.
aim-not-now = Il n’y a pas d’objectif à proposer pour l’instant.
step-find = Obtenir encore { $count } × { $item } ({ $thing })
step-touch =
    { $verb ->
        [gather] Récolter { $thing }
        [fight] Combattre { $thing }
        [open] Ouvrir { $thing }
        [enter] Franchir { $thing }
       *[visit] Aller voir { $thing }
    }
step-at = { $deed } ({ $thing })
step-craft = Fabriquer { $item }
step-buy = Acheter { $item }
step-sell = Vendre { $item }
step-repair = Réparer votre équipement
step-store = Ranger { $item } pour faire de la place
step-take = Sortir { $item } du coffre
step-could-fall = Le prochain pas peut vous être fatal : soignez-vous d’abord
step-drop = Jeter { $item } pour faire de la place
step-use = Utiliser { $item }
step-wield = Prendre { $item } en main
step-await = Attendre le retour de { $thing }
step-aside = S’écarter, pour que ce qui était là revienne

## Écrans

gauge-hp = PV
gauge-xp = XP
gauge-full = max
status-level = Niveau { $level }
status-bag = Sac { $used }/{ $slots }
status-turn = Tour { $turn }
title-bag = Sac : { $used }/{ $slots } cases
title-chest = Coffre
title-recipes = Recettes
title-goal = Que faire
title-log = Messages, du plus récent au plus ancien
title-help = Aide
title-craft = Fabriquer
title-buy = Acheter
title-sell = Vendre
title-store = Ranger au coffre
title-take = Sortir du coffre
title-drop = Jeter pour de bon
title-at-hand = Ramasser ou répondre
at-hand-none = Il n’y a rien à portée de main.
title-victory = Victoire !
title-defeat = Défaite
ending-won = Vous avez terminé { $game }, au niveau { $level }, en { $turns } tours.
ending-lost = Votre voyage s’achève ici : { $zone }, niveau { $level }, après { $turns } tours.
seed = La graine de ce monde est { $seed }.
bag-empty = Le sac est vide.
chest-empty = Le coffre est vide.
counted = { $count } × { $item }
recipe-missing = Il manque : { $items }.
recipe-ready = Vous avez tout.
recipe-makes = donne { $items }
fight-blow = Son coup vous coûte { $damage } PV.
fight-strongest-blow = Son coup le plus fort vous coûte { $damage } PV.
fight-odds = Pronostic :
fight-could-die = Son prochain coup peut vous tuer !
offer-step = Avancer
offer-fight = Combat, { $thing } :
offer-harvest = Récolter { $thing } :
offer-open = Ouvrir { $thing }
offer-push = Pousser { $thing }
offer-cross = Vers { $zone }
offer-toll = (consomme { $items })
quoted = « { $text } »
offer-visit = Parler à { $thing }
offer-enter = Franchir { $thing } vers { $zone }
menu-new = Nouvelle partie
menu-help = Aide
menu-quit = Quitter
menu-wait = Attendre
menu-use = Utiliser { $item }
menu-drop = Jeter…
menu-craft = Fabriquer…
menu-craft-ready = { $ready } sur { $all } recettes à votre portée
menu-buy = Acheter…
menu-buy-ready = { $ready } sur { $all } à votre portée
menu-sell = Vendre…
menu-sell-ready = { $ready } sur { $all } à vendre tout de suite
trade-pays = rapporte { $price } pièce
trade-nothing = ne rapporte rien
trade-one-of = { $item } (1 sur { $count })
menu-repair = Réparer
menu-repair-detail =
    { $worn ->
        [0] rien n’est usé
        [one] 1 objet usé
       *[other] { $worn } objets usés
    }
menu-store = Ranger…
menu-take = Prendre…
menu-leave = Partir
menu-attack = Attaquer
menu-attack-unarmed = mains nues : dégâts { $damage }
menu-attack-all = Attaquer sans relâche
menu-attack-all-detail = jusqu’à victoire, casse ou danger de mort
menu-flee = Fuir
menu-flee-detail = { $percent } % de chances
menu-wield = Manier { $item }
menu-wield-costs = (coûte le tour)
action-use = Utiliser
action-drop = En jeter un
action-drop-all = Tout jeter

## Le terminal

terminal-back = Entrée : retour
terminal-more = ↑↓ défiler · Entrée : suite
terminal-end = ↑↓ défiler · Entrée : retour
terminal-tips = Tab : conseil · `sac` `carte` `aide`
terminal-nearby = Aux alentours :
terminal-choices = Choix :
terminal-unavailable = Impossible.

## Sauvegardes

menu-continue = Continuer
menu-load = Charger…
menu-packs = Autres jeux…
menu-new-edition = Nouvelle partie : { $name }
menu-save = Sauvegarder…
menu-new-save = Nouvelle sauvegarde
menu-replace-save = Remplacer « { $name } »
slot-fresh-name = partie { $number }
title-difficulty = Choisir une difficulté
difficulty-easy = Facile
difficulty-normal = Normal
difficulty-hard = Difficile
title-packs = Choisir un jeu
title-save = Sauvegarder la partie
menu-delete = Supprimer…
menu-yes = Oui
menu-no = Non
title-load = Charger une partie
title-delete = Supprimer une sauvegarde
title-question = Confirmation
title-notices = À savoir
slot-played =
    { $hours ->
        [0] { $minutes } min
       *[other] { $hours } h { $minutes } min
    }
slot-classic = sauvegarde classique, { $date }
slot-turn = tour { $turn }
slot-altered = avec --set
slot-on-timer = En cours
slot-on-arrival = À l’arrivée
slot-on-quitting = En quittant
slot-on-leaving = Mise de côté
slot-on-edit = Avant une modification
slot-unreadable = abîmée, ou d’une version plus récente
saves-none = Il n’y a pas encore de sauvegarde.
saves-off = Ici, rien ne se sauvegarde ni ne se charge.
save-done = Partie sauvegardée sous « { $name } ».
save-kept = Ce qui portait ce nom est gardé sous « { $name } ».
save-in-use = { $file } est un fichier d’un pack ou une entrée de cette partie, et n’est pas remplacé. Choisissez un autre nom.
save-classic-lacks = La copie classique, { $name }.txt, ne peut pas garder : { $lacking }.
gap-difficulty = la difficulté
gap-settings = les valeurs de --set
gap-time = le tour
gap-scene = la scène
gap-counters = les compteurs et compétences
gap-statuses = les états
gap-story = les quêtes et les exploits
gap-belongings = ce qui est rangé, et son usure
gap-timers = les minuteries
gap-things = les blessures et déplacements des ennemis
gap-ground = une partie du sol
gap-piles = ce qui est par terre
gap-locks = les portails déverrouillés
save-auto = La partie est sauvegardée sous « { $name } ».
save-auto-last = La partie précédente est sauvegardée sous « { $name } ».
save-failed = La partie n’a pas pu être sauvegardée, et l’ancienne sauvegarde est intacte : { $cause }
save-auto-failed = La sauvegarde automatique a échoué, et l’ancienne est intacte : { $cause }
save-classic-failed = La sauvegarde classique n’a pas été écrite : { $cause }
save-no-codes = Pas de sauvegarde classique, faute de `code` pour : { $names }.
save-lost = Une partie perdue ne se sauvegarde pas.
save-bad-name = « { $typed } » ne peut pas nommer une sauvegarde. Utilisez au plus 60 lettres, chiffres, espaces, points, - et _, en commençant par une lettre ou un chiffre.
load-done = « { $name } » est chargée.
load-missing = Il n’y a pas de sauvegarde « { $name } ». `sauvegardes` en donne la liste.
load-misspelt = Il n’y a pas de sauvegarde « { $name } ». Vouliez-vous dire « { $meant } » ?
load-failed = Cette sauvegarde ne peut pas être chargée : { $cause }
delete-done = « { $name } » est supprimée.
delete-failed = La suppression a échoué : { $cause }
record-failed = L’enregistrement s’est arrêté : { $cause }
ask = { $question } Tapez `oui` ou `non`.
ask-none = Aucune question n’a été posée.
ask-other-pack = { $file } est une sauvegarde d’un autre jeu, { $pack }. La remplacer ?
ask-other-game = { $file } est une sauvegarde d’une autre partie. La remplacer ?
ask-foreign = { $file } n’a pas été écrit par cette version du programme, ou a changé depuis. Le remplacer ?
ask-kept = { $file } contient des choses que le pack n’a plus. Le remplacer ?
ask-delete = Supprimer « { $name } » pour de bon ?
ask-quit = { $cause }. Quitter quand même ?
ask-leave-game = { $cause }. Abandonner quand même cette partie ?
notice-vanished =
    { $count ->
        [one] Le pack n’a plus « { $id } », qui est donc omis.
       *[other] Le pack n’a plus « { $id } » : { $count } sont donc omis.
    }
notice-kept = « { $name } » reste tel quel, et les sauvegardes automatiques iront dans un nouveau fichier.
notice-setting = Le réglage { $setting } ne convient plus au pack, et il est omis.
notice-folder = Le pack qui était dans { $folder } n’y est plus : un autre du même identifiant le remplace. S’il a été déplacé, indiquez son dossier avec `--load`.
notice-unwalled = Impossible de continuer de là où vous étiez : vous voici sur la case sûre la plus proche.
notice-displaced = La zone où vous étiez n’existe plus : vous voici dans { $zone }.
notice-new-zone = Une nouvelle zone a été ajoutée au monde : { $zone }.
notice-redrawn = Zone refaite : { $zone }.
notice-new-portal = { $thing } a été ajouté au monde.
notice-outdated = { $zone } a changé dans le pack, et reste ici comme dans votre sauvegarde.
notice-refresh = `renouveler` refait les zones changées, après avoir gardé la partie telle quelle.
notice-undone = Cela a défait une partie de ce qui avait été fait dans { $zone }.
notice-timer-cut = Une minuterie dure désormais ce que dit le pack.
notice-interrupted = Ce qui était en cours ne convient plus au pack, et a pris fin.
notice-thing-hp = Le total de PV de { $thing }
refresh-none = Aucune zone de ce genre ne diffère de celle du pack.
menu-refresh = Refaire les zones changées
menu-keep-zones = Continuer ainsi
notice-adjusted = { $what } : { $was } avant, { $now } selon les règles du pack.
notice-level = Niveau
notice-xp = XP
notice-threshold = XP du prochain niveau
notice-hp = PV
notice-max-hp = PV maximum
notice-durability = Durabilité de { $item }
notice-overflowed = { $count } × { $item } : trop pour le sac, le tout est au coffre.
notice-spilled = { $count } × { $item } : trop pour le sac, le tout est à vos pieds.
notice-none-of = { $item } figure avec une quantité de 0, et ne compte pas.
notice-stand-in = Le pack n’a pas de monstre { $code } : dans { $zone }, il devient { $thing }.
notice-skipped = La section inconnue « { $name } », ligne { $line }, a été ignorée.
notice-nothing-wins = Ce monde n’a pas de boss : on ne peut pas y gagner.
notice-dead-portal = { $thing }, dans { $zone }, n’a pas d’autre extrémité et ne mène nulle part.
notice-no-portal = Il manque à ce monde : { $thing }.
notice-no-gear = Vous n’avez ni arme ni outil.

## La fenêtre

window-menu = Menu
window-resume = Reprendre
window-title = Écran titre
window-reload = Recharger le pack
window-options = Options
window-controls = Commandes
window-credits = Crédits
window-log = Messages
window-on = Oui
window-off = Non
window-auto = Automatique
window-music = Musique
window-sound = Effets sonores
window-brightness = Luminosité
window-scale = Échelle de la carte
window-full-screen = Plein écran
window-reduced-motion = Animations réduites
window-language = Langue
window-language-name = Français
window-press-key = Appuyez sur une touche…
window-reset-keys = Rétablir les touches
window-keys-note = Les flèches, Entrée, Échap et les chiffres marchent toujours. Cliquez une case pour y aller, ou une chose pour agir.
window-pad-note = Manette : A choisit ou suit le but, B revient, X attend, Y ouvre le sac, Back la carte et Start le menu.
window-level-up = Niveau supérieur !
window-later = Choisir plus tard
window-dodged = esquive
window-needs = Possédé / requis
window-settings-failed = Les options n’ont pas pu être conservées : { $what }
window-credits-pack = Un jeu pour tomlquest : { $what }.
window-credits-engine = Le moteur, ainsi que les textes, les images et la musique des jeux fournis, sont des contributeurs de tomlquest, sous licence MIT ou Apache-2.0.
window-credits-font = La police est Inter, des Inter Project Authors, sous licence SIL Open Font License 1.1.
window-credits-sdl = La fenêtre est ouverte par SDL2, sous licence zlib.
window-licences = Licences
page-download = Télécharger une sauvegarde
page-upload = Charger un fichier
page-close = Fermer
page-needs-scripts = Ce jeu a besoin de JavaScript, qui est désactivé ici. Si ceci est un aperçu, ouvrez le fichier dans un navigateur.
page-old-browser = Ce jeu n’a pas pu démarrer. Il lui faut un navigateur de 2023 ou plus récent, et son fichier entier.
page-crashed = Le jeu s’est arrêté sur une erreur. Rechargez la page pour reprendre à la dernière sauvegarde.
page-storage-full = Le stockage de ce navigateur est plein : votre partie n’est pas gardée. Téléchargez-la avant de partir, ou supprimez d’anciennes sauvegardes.
page-storage-forbidden = Ce navigateur ne laisse pas la page stocker de données : votre partie n’est pas gardée. Téléchargez-la avant de partir.
page-no-game = Aucune partie n’a commencé : il n’y a encore rien à télécharger.
touch-confirm = OK
touch-screen = l’écran
touch-aim = Touchez l’endroit visé, ou utilisez la croix. Le bouton du menu annule.
touch-song = Touchez les pistes quand les notes arrivent.
touch-note = Touchez une case pour y aller, ou une chose pour agir dessus. La croix fait un pas, et OK suit l’objectif ou agit. Laissez un doigt sur une chose pour en savoir plus, et glissez pour faire défiler.
control-up = Haut
control-down = Bas
control-left = Gauche
control-right = Droite
control-confirm = Choisir, ou suivre le but
control-wait = Attendre
control-bag = Sac
control-recipes = Recettes
control-map = Carte
control-explore = Explorer
control-undo = Annuler
control-restart = Recommencer
control-face = Se tourner
control-throw = Lancer
window-aim-throw = Déplacez la mire, ou cliquez une case. [{ $confirm }] lance, [{ $next }] passe à l’ennemi suivant, et [{ $back }] annule.
window-aim-face = De quel côté ? Appuyez sur une direction, ou cliquez une case.
key-enter = Entrée
key-space = Espace
window-key-swapped = Cette touche était prise : « { $what } » reçoit l’ancienne touche en échange.
key-escape = Échap

## Rechargement

reload-done = Rechargé : { $changes }.
reload-same = Rechargé : le pack n’a pas changé.
reload-built-in = Ce pack est intégré au programme, sans fichier à modifier. `tomlquest new --copy` en fait une copie.
reload-failed = La modification n’est pas appliquée, et la partie reste telle quelle.
reload-kept = La partie d’avant est sauvegardée sous « { $name } ».
watch-failed = Le pack ne peut pas être surveillé ; tapez `recharger` après une modification : { $cause }
change-added = ajout de { $key }
change-removed = retrait de { $key }
change-value = { $key } { $before } → { $after }
change-other = modification de { $key }
change-more = { $count } autres

## Talents, états et récit

task-defeat = vaincre : { $thing }
task-harvest = récolter : { $thing }
task-open = ouvrir : { $thing }
task-find = trouver : { $thing }
task-change = détruire : { $thing }
task-enter = atteindre : { $thing }
task-carry = porter : { $thing }
unmet-task = Il faut d’abord { $task }.
unmet-flag = Il faut : { $name }.
unmet-at-least = { $name } : { $have } sur { $value } requis.
unmet-at-most = { $name } : { $have }, pour { $value } au plus.
unmet-with = Seulement dans l’état : { $name }.
unmet-without = Pas dans l’état : { $name }.
unmet-grounded = Pas en plein vol.
unmet-done = Terminez d’abord la quête « { $name } ».
unmet-in = Seulement ici : { $name }.
unmet-chose = Réservé à : { $name }.
unmet-night = Seulement la nuit.
unmet-day = Seulement le jour.
unmet-calm = Pas avec un ennemi à vos trousses.
unmet-open-ground = Seulement en terrain libre et dégagé.
unmet-not-open-ground = Pas en terrain dégagé.
unmet-not-calm = Seulement quand un ennemi vous poursuit.
unmet-not-duelled = Seulement avant votre premier duel.
unmet-every = { $name } doit être un multiple de { $value }, et vaut { $have }.
no-blocked-low = { $thing } : on ne passe qu’en volant.
no-unknown-skill = Vous n’avez pas appris : { $name }.
no-cooling = { $turns ->
    [one] { $name } : encore 1 tour.
   *[other] { $name } : encore { $turns } tours.
}
no-target = Aucun ennemi en vue à { $tiles } cases.
no-charging = { $name } ne se concentre pas.
no-more-charge = { $name } est à son comble.
no-landing = Impossible de se poser ici : { $name }.
no-not-taught = { $name } ne s’apprend pas ici.
no-at-maximum = Au maximum.
no-quest-taken = Vous avez déjà accepté cette quête.
no-not-on-offer = Ce n’est pas proposé pour l’instant.
no-must-choose = Choisissez d’abord une réponse.
modifier-damage-percent = dégâts { $value } %
modifier-resist-percent = résistance { $value } %
modifier-dodge-percent = esquive { $value } %
modifier-speed-percent = vitesse { $value } %
modifier-air-speed-percent = vitesse en vol { $value } %
modifier-refill-percent = recharge { $value } %
modifier-thrift-percent = économie { $value } %
modifier-max-hp = santé { $value }
area-line = ligne de { $tiles }
area-cone = cône de { $tiles }
area-cross = croix de { $tiles }
area-radius = rayon de { $tiles }
area-target = portée { $tiles }
fact-lasting = { $what } pendant { $turns ->
    [one] { $turns } tour
   *[other] { $turns } tours
}
fact-leaves = laisse : { $thing }
fact-leaves-something = laisse quelque chose
fact-flies = fait décoller
fact-lands = fait atterrir
fact-cures = guérit : { $name }
fact-changes = change { $from } en { $to }
fact-clears = écarte : { $name }
fact-teleports = vous mène à : { $name }
fact-checkpoint = fixe un point de retour
fact-passes-time = fait venir le soir ou l’aube
fact-rebuilds = refait la zone
fact-places = place { $name } devant vous
fact-finds-secrets = découvre ce qui est caché
fact-maps = montre la carte
fact-identifies = révèle la nature de vos objets
fact-descends = fait descendre
fact-ascends = fait monter
fact-sleeps = dormir jusqu’à l’aube
fact-unknown = à découvrir à l’usage
fact-thrown = lancé jusqu’à { $tiles } cases : { $what }
about-touch = En avançant dessus : { $facts }.
about-slides = Tout ce qui y entre continue de glisser.
about-carries = Tout ce qui y entre est emporté : { $way }.
about-step = En y marchant : { $facts }.
about-stand = À chaque tour passé là : { $facts }.
about-leave = En la quittant : { $facts }.
about-ending = Quand son temps est écoulé : { $facts }.
about-cover = Si l’on y pousse quelque chose : { $facts }.
about-pushed = Se pousse, mais ne se tire pas.
about-unmet = Vous n’avez pas encore rencontré cela.
about-grows-days = { $count ->
    [one] Change après un jour de croissance.
   *[other] Change après { $count } jours de croissance.
}
about-grows-turns = Change après { $count } tours de croissance.
about-grows-on = Ne pousse que sur : { $names }.
fact-plays = lance { $name }
fact-unmasks = révèle le rôle de votre dernier adversaire
fact-inquest = dit si l’un des deux derniers sortis était de : { $name }
fact-sometimes = parfois { $what }
fact-cooldown = repos { $turns }
odds-on-map = { $blows ->
    [one] { $verdict } : 1 coup.
   *[other] { $verdict } : environ { $blows } coups, et { $damage } dégâts subis.
}
did-cast = { $name } !
did-warn = { $foe } prépare { $name } : quittez les cases marquées !
did-ready = { $foe } prépare { $name } !
did-delay = Pas encore de place pour { $name }, qui viendra dès qu’il y en aura.
did-expire = { $name } disparaît.
did-leave-open = La question reste ouverte : vous pouvez encore `dire` votre réponse.
did-charge = Vous concentrez { $name } (+{ $charges }).
did-dodge = Vous esquivez.
did-miss = { $name } esquive.
did-afflict = { $name } !
did-count = { $name } : { $value }.
did-begin-quest = Nouvelle quête : { $name }.
did-finish-quest = Quête accomplie : { $name } !
did-checkpoint = Vous reviendrez ici en cas de défaite.
did-revive = Vous tombez, et vous réveillez à votre dernier point de passage.
did-dusk = La nuit tombe.
did-dawn = Le jour { $day } se lève.
did-run-away = Les effets du pack se déclenchaient sans fin, et ont été arrêtés. `tomlquest check` dira peut-être lesquels.
status-day = Jour { $day }
status-night = Nuit { $day }
menu-charge = Concentrer { $name }
menu-learn = Progresser
menu-accept = Accepter
menu-refuse = Refuser
menu-go-on = Continuer
menu-walk-off = S’en aller
menu-take-up = Ramasser { $item }
menu-answer = Répondre : { $text }
title-learn = Aptitudes et talents à améliorer
title-skills = Aptitudes et talents
title-world = Le monde
title-quest = Quête : { $name }
title-journal = Quêtes : { $percent } % accomplies
title-mode = Quelle sorte de partie ?
title-class = Qui serez-vous ?
title-record = Votre record. { $name } : { $value }
skills-none = Vous n’avez ni aptitude ni talent.
quest-goal = But :
quest-reward = Récompense :
journal-open = En cours
journal-done = Accomplies
journal-done-on = accomplie le jour { $day }
journal-done-at = accomplie au tour { $turn }
journal-by-name = Trier par nom
journal-by-date = Trier par date
journal-none = Vous n’avez encore accepté aucune quête.
world-ruled = aux mains de : { $name }
world-conquered = territoire conquis
world-unknown = terre inconnue
world-here = vous êtes ici
slot-done = { $percent } % accomplis
ending-won-plainly = Vous avez terminé { $game }, en { $turns } tours.
ending-lost-plainly = Votre chute a eu lieu ici : { $zone }, après { $turns } tours.
offer-eat = Manger { $thing } :
errand-noticed = Un ennemi est à vos trousses.
unlocks-failed = Ce que vous avez débloqué n’a pas pu être conservé : { $cause }
aim-quest = { $name } : { $tasks }.
aim-learn = Améliorer : { $name }.
aim-call = Aller voir : { $thing }.
aim-story = Poursuivre l’aventure.
step-pick-up = Ramasser { $item }
aim-hold-out = Tenir bon.
step-dodge = Quittez la case marquée
aim-dodge = Se mettre à l’abri.
step-approach = S’approcher
step-make-for = Avancer vers { $thing }
step-say = Dire « { $name } »
step-choose = Choisir { $name }
step-leave = Prendre congé
step-close-in = Aller au contact
step-learn = Apprendre { $name }
step-accept = Accepter « { $name } »
step-eat = Manger { $thing }
control-journal = Quêtes
control-skills = Talents
control-world = Monde
takes-count = [N]
title-modes = Où commencer ?
menu-next = Suite : { $name }
menu-again = Rejouer
ending-won-timed = Victoire : { $zone }, en { $time }.
ending-lost-timed = Défaite : { $zone }, après { $time }.
aim-reach = { $thing } vous attend : allez-y pour gagner.
offer-touch = Ne touchez pas : { $thing }
offer-pick-up = Ramasser { $thing }
look-underfoot = sous vos pieds
look-fuse = { $turns ->
    [one] se déclenche dans { $turns } tour
   *[other] se déclenche dans { $turns } tours
}
no-busy = { $turns ->
    [one] Vous pourrez agir dans { $turns } tour.
   *[other] Vous pourrez agir dans { $turns } tours.
}
no-barred = Quelque chose barre le passage.
fact-lasting-seconds = { $what } pendant { $seconds } s
did-go-off = { $name } se déclenche !
did-lose-life = Vous perdez une vie.
terminal-live = `Flèches` bouger   `P` pause
terminal-live-skill = `Espace` { $what }
terminal-paused = Pause. `Entrée` pour reprendre, ou tapez une commande : `aide`, `quitter`
window-paused = Pause

# Songs

song-hit = ✓ Juste
song-on-the-beat = ✓ Parfait
song-early = ✓ En avance, { $ms } ms
song-late = ✓ En retard, { $ms } ms
song-timing = Parfaits : { $exact }. En avance : { $early }. En retard : { $late }.
terminal-song-held = Tenez les touches de l’accord et appuyez sur `Espace`. Gardez celles d’une note longue.
terminal-live-charge = `C` charge
window-calibrate = Retard du son et de l’écran
window-sound-delay = Retard du son
window-screen-delay = Retard de l’écran
window-measure-sound = Mesurer celui du son
window-measure-screen = Mesurer celui de l’écran
window-tap-uneven = Ces frappes étaient trop irrégulières. Encore une fois.
window-tap-sound = Appuyez sur { $what } à chaque clic entendu.
window-tap-screen = Appuyez sur { $what } chaque fois que le repère croise la ligne.
window-calibrate-note = Si vous frappez toujours en retard, augmentez-les. La musique est jouée, et les accords sont dessinés, d’autant plus tôt.
window-guarded = paré
window-aim-skill = Visez avec une direction, ou cliquez. { $confirm } vise pour vous, et { $back } annule.
window-aim-charge = Son numéro, de nouveau, le charge.
window-hold-to-charge = Maintenez pour charger, tournez pour viser, puis relâchez.
song-holding = ✓ Tenez…
song-held = ✓ Tenue
song-wrong = ✗ Faux
song-missed = ✗ Manqué
song-beat = Temps
song-score = Score { $score }
song-streak = { $streak } d’affilée
song-hits = { $hits }/{ $chords }, { $percent } %
song-best = (record : { $score })
song-passed = Bien joué !
song-great = Très belle prestation !
song-flawless = Pas une fausse note !
song-share = { $percent } % ({ $needed } % pour réussir)
summary-songs = Meilleurs scores : { $songs }.
song-failed = Il faut { $percent } % pour réussir.
song-again = Rejouer
song-give-up = Abandonner
song-how = Tenez les touches de l’accord, et appuyez sur { $what }.
did-pass-song = Vous avez joué « { $name } ».
did-fail-song = « { $name } » a eu raison de vous.
no-not-playing = Seulement pendant un morceau.
no-in-song = Pas pendant un morceau.
no-off-the-beat = Ce temps n’est pas sur la ligne.
no-already-judged = Cette ligne ne se joue plus.
no-nothing-to-hold = Vous ne tenez pas cette note longue.
terminal-song = Tapez les touches de l’accord, puis `Espace`. Retapez une note longue à chaque ligne.
terminal-lane-keys = Z Q

# Showdowns

showdown-you-are = Vous êtes { $name } : { $role }.
showdown-watch = C’est fini pour vous. Votre équipe peut encore gagner.
showdown-answer = { $name } vous a demandé votre rôle. Parlez, ou l’on croira que vous le cachez.
showdown-team-score = Équipe { $score }/{ $target }
showdown-rivals-score = { $team } gagnent en amassant { $target } à eux tous.
showdown-round = Manche { $number }
showdown-own-camp = Votre camp
showdown-other-camp = Autre camp
showdown-camp = Camp { $number }
showdown-out = Hors jeu
showdown-vote = Voter
showdown-perks = Atouts
showdown-fire = Tirer
showdown-hurry = Accélérer
showdown-voters = Choix de { $names }
showdown-dealt = Rôles distribués : { $roles }.
topic-any = Parler
topic-accuse = Accuser quelqu’un
topic-trust = Soutenir quelqu’un
topic-ask = Demander son rôle à quelqu’un
topic-findings = Dire ce que vous avez découvert
remark-claim = { $way ->
    [0] { $role }, c’est moi.
    [1] Moi ? { $role }.
   *[other] { $role }, j’en fais le serment.
}
remark-finding = J’ai percé { $name } à jour : { $role }.
remark-accuse = { $way ->
    [0] Je me méfie de { $name }.
    [1] Gardez { $name } à l’œil.
   *[other] Je parie sur { $name }.
}
remark-accuse-rival = Ce rôle est unique, donc { $name } ment.
remark-accuse-silent = On a posé une question à { $name }, qui se tait.
remark-accuse-back = { $name } me montre du doigt. Demandez-vous pourquoi.
remark-accuse-shot = { $name } a tiré bien vite sur { $victim }.
remark-trust = { $way ->
    [0] J’ai confiance en { $name }.
    [1] { $name } est des nôtres.
   *[other] Laissez { $name } tranquille.
}
remark-ask = { $way ->
    [0] { $name }, quel est ton rôle ?
    [1] Et toi, { $name } ? Qui es-tu ?
   *[other] On ne t’entend pas, { $name }.
}
remark-is-true = C’est vrai.
remark-claims = Se dit : { $role }.
remark-claimed = se disait : { $role }
remark-accusers = Dans le viseur de { $names }.
remark-votes = Votes : { $votes }.
no-said-enough = Vous l’avez déjà dit, ou vous avez assez parlé pour cette manche.
no-nothing-to-say = Impossible de dire cela maintenant.
terminal-talk = `G` parler
control-talk = Parler
showdown-draw = Personne ne gagne.
showdown-winner = Victoire, à la manche { $rounds } : { $team }.
title-vote = Qui envoyer au duel ?
title-perks = Atouts
title-seats = Qui est qui
clue-role = { $name } : { $role }.
clue-enemies = { $first } et { $second } étaient ennemis.
clue-one-side = { $first } et { $second } étaient du même côté.
bout-both = { $first } et { $second } s’abattent l’un l’autre.
bout-neither = Ni { $first } ni { $second } ne tire.
did-begin-round = Manche { $number } : les camps sont refaits.
did-vote = { $voter } vote pour { $choice }.
did-call = { $first } affronte { $second }.
did-shoot = { $name } abat { $target }.
no-not-in-showdown = Ce jeu n’a pas de duels.
no-not-in-this-phase = Pas dans cette phase.
no-out = C’est fini pour vous.
no-not-in-camp = Cette personne n’est pas dans votre camp.
no-not-duelling = Vous n’avez personne sur qui tirer.
no-have-it = Vous l’avez déjà.
unmet-seats-out = Seulement quand { $count } sont hors jeu.
unmet-duelled = Seulement après un duel.
reload-starts-again = La partie recommence.
terminal-showdown = `V` voter   `B` atouts   `Espace` { $what }   `I` qui est qui   `Entrée` écrire
terminal-typing = La partie continue. Tapez une commande, comme `discuter salut`, ou `Entrée`.

# Playing together

title-lobby = { $name } : salon
lobby-loopback = Les joueurs de cet ordinateur peuvent venir avec :
lobby-anywhere = Les joueurs de votre réseau peuvent venir avec :
lobby-own-address = VOTRE-ADRESSE
lobby-song = Morceau : { $name }
lobby-showdown = Places : { $seats }, dont { $bots } pour des robots
lobby-ready = ✓ C’est bon
lobby-waiting = Pas encore
lobby-get-ready = C’est bon pour moi
lobby-unready = Attendez-moi
lobby-start = Commencer
lobby-other-song = Un autre morceau
lobby-other-size = Un autre nombre de places
lobby-nobody = Personne n’est encore là.
lobby-not-ready = On attend { $names }.
lobby-back = Retour au salon
lobby-awaiting-host = L’hôte choisit la suite.
party-host = Hôte
party-guest = Invité
party-came = { $name } arrive.
party-left = { $name } s’en va.
party-dropped = Connexion de { $name } coupée : { $why }.
party-bot-takes-over = Un robot prend sa place.
party-none = Seulement à plusieurs : voyez `tomlquest host` et `tomlquest join`.
party-not-now = Pas dans une partie à plusieurs.
party-not-begun = La partie n’a pas commencé.
party-no-wait = À plusieurs, le temps passe tout seul.
party-host-is-ready = L’hôte n’a pas à le dire : `commencer` quand les autres y sont.
party-say-something = Il n’y a rien à dire là-dedans.
party-nothing-to-host = { $name } n’a ni morceau ni duels à jouer ensemble. Ceux-ci en ont : { $others }.
party-no-such-game = Ce jeu ne se joue pas à ce nombre.
party-no-secret = Impossible de distribuer les rôles en secret : { $cause }.
party-cannot-listen = Impossible d’écouter sur { $address } : { $cause }.
party-unreachable = Impossible de joindre { $address } : { $cause }.
party-no-answer = { $address } ne répond pas comme un hôte : { $why }.
party-no-pack = L’hôte joue à « { $id } », qui ne se charge pas ici comme chez lui. Indiquez son dossier avec `--pack`.
party-refused = L’hôte vous refuse : { $why }.
party-host-gone = L’hôte n’est plus là : { $why }.
parting-closed = la connexion a été fermée
parting-stalled = la connexion ne répond plus
parting-flood = trop de lignes ont été envoyées
parting-too-long = une ligne était trop longue
parting-garbage = une ligne n’avait pas de sens
parting-version = il a la version { $version }, et vous la { $own }
parting-pack = son « { $id } » diffère du vôtre
parting-code = le code est absent ou faux
parting-tries = le code a été faux trop souvent
parting-full = il n’y a plus de place
parting-begun = la partie a commencé
no-only-first-seat = Seul l’hôte peut faire cela.
ask-end-for-all = Cela termine la partie pour tout le monde. Continuer ?
window-together = Jouer à plusieurs…
window-name = Votre nom
window-address = Adresse de l’hôte
window-code = Code
window-join = Rejoindre
window-host-here = Héberger, pour cet ordinateur
window-host-network = Héberger, pour le réseau local
window-together-note = C’est fait pour un réseau de confiance, et ce n’est pas chiffré.
window-chat = Discuter
window-typing = Entrée : valider. Échap : annuler.
help-live = Quand le jeu tourne, les touches agissent aussitôt : les flèches ou Z Q S D déplacent, Espace agit, et P rend l’invite.
help-song = Pendant un morceau
help-showdown = Pendant les duels
help-together = À plusieurs
verb-strike = frapper
verb-hold = tenir
verb-again = rejouer
verb-vote = voter
verb-claim = affirmer
verb-accuse = accuser
verb-trust = soutenir
verb-ask = interroger
verb-report = rapporter
takes-role = [NOM] RÔLE
takes-report = ennemis|amis
word-enemies = ennemis
word-friends = amis
purpose-claim = Dire votre rôle, ou celui d’un autre. Rien n’oblige à dire vrai.
purpose-accuse = Dire que vous soupçonnez quelqu’un.
purpose-trust = Prendre la défense de quelqu’un.
purpose-ask = Demander son rôle à quelqu’un.
purpose-report = Dire ce que les deux derniers éliminés étaient l’un pour l’autre.
verb-fire = tirer
verb-seats = joueurs
verb-ready = prêt
verb-start = commencer
verb-lobby = salon
verb-chat = discuter
takes-lanes = COLONNES
takes-seat = NOM
takes-text = TEXTE
takes-game = [MORCEAU ou PLACES]
purpose-strike = Jouer l’accord de la ligne du bas, comme 13.
purpose-hold = Tenir une note longue sur cette ligne.
purpose-again = Rejouer le morceau.
purpose-vote = Choisir qui votre camp envoie au duel.
purpose-fire = Tirer sur votre adversaire.
purpose-seats = Les camps, les duels passés, et ce que vous savez.
purpose-ready = Dire à l’hôte que c’est bon pour vous.
purpose-start = Pour l’hôte : commencer.
purpose-lobby = Pour l’hôte : ramener tout le monde au salon.
purpose-chat = Dire quelque chose. Pendant les duels, seul votre camp entend.
control-vote = Voter
control-chat = Discuter
window-live-pad-note = À la manette : la croix ou le stick gauche déplace, A agit, et Start ouvre le menu.
percent = { $value } %
unmet-airborne = Seulement en vol.
unmet-none-left = { $name } : zéro.
control-perks = Atouts
no-not-wearable = { $name } ne se porte pas.
no-not-worn = Vous ne portez pas cela sur vous : { $name }.
no-worn = Vous portez déjà cela : { $name }.
no-cursed = { $name } : une malédiction vous empêche de l’ôter.
no-such-foe =
    { $count ->
        [one] Il n’y a qu’un ennemi.
       *[other] Les numéros des ennemis vont de 1 à { $count }.
    }
no-aimed = Vous le visez déjà.
no-stock =
    { $left ->
        [0] { $name } : stock épuisé.
       *[other] Il ne reste que { $left } × { $name }.
    }
no-more-at-once = Chacun change le prix du suivant : { $most } au plus à la fois.
unmet-level = Il faut le niveau { $level }.
unmet-formula = Vous n’en remplissez pas la condition.
did-equip = Vous vous équipez : { $name }.
did-equip-cursed = Vous vous équipez : { $name }. Une malédiction vous empêche de l’ôter !
did-unequip = Vous ôtez : { $name }.
did-enchant = { $item } devient { $item } { $name }.
did-disenchant = { $item } perd « { $name } ».
did-ambush = On vous prend par surprise !
did-target = Vous visez { $name }.
did-critical = Coup critique !
did-critical-foe = { $foe } porte un coup critique !
did-shrug = Vous résistez : { $name }.
did-shrug-foe = { $foe } résiste : { $name }.
did-feel = Votre point faible : { $name } !
did-feel-foe = Point faible de { $foe } : { $name } !
did-ignore = { $name } : sans effet sur vous.
did-ignore-foe = { $name } : sans effet sur { $foe }.
did-resist = Vous encaissez bien : { $name }.
did-resist-foe = { $foe } encaisse bien : { $name }.
did-skip = { $name } : vous ne pouvez pas agir.
did-skip-foe = { $name } : { $foe } ne peut pas agir.
did-stray = { $name } : vous frappez au hasard !
did-stray-foe = { $name } : { $foe } frappe au hasard !
did-thwart = Trop tard : ce n’est plus possible.
did-run-off = { $name } s’enfuit.
did-become = { $foe } se change en { $name } !
did-cast-foe = { $foe } utilise { $name } !
did-afflict-foe = { $foe } : { $name } !
did-cure = { $name } prend fin.
did-cure-foe = { $foe } : { $name } prend fin.
did-strike-foe =
    { $blows ->
        [one] Vous infligez { $damage } à { $foe }.
       *[other] Vous infligez { $damage } à { $foe }, en { $blows } coups.
    }
did-hurt-foe = { $foe } perd { $damage } PV.
did-level-unhealed = Niveau { $level } ! Votre santé peut atteindre { $hp } PV.
did-learn-skill = Vous apprenez { $name } !
notice-taken-off = { $item } ne peut plus se porter ainsi, et vous l’ôtez.
fact-worn = sur vous
fact-cursed = malédiction
fact-weak-to = point faible : { $name } (+{ $percent } %)
fact-immune-to = immunité : { $name }
fact-resists = résiste à { $percent } % : { $name }
fact-knocks = repousse de { $tiles }
fact-guards = de face, arrête : { $what }
guard-blows = les coups
guard-shots = les tirs
fact-cooldown-seconds = puis { $seconds } s d’attente
no-not-back = { $name } : pas encore de retour.
did-guard = Vous parez le coup.
did-meet-guard = { $name } pare le coup. Essayez d’un autre côté.
fact-on-turn = à chaque tour : { $what }
fact-on-step = à chaque pas : { $what }
fact-on-hit = en touchant : { $what }
fact-on-hurt = à chaque blessure : { $what }
fact-on-kill = à chaque victoire : { $what }
fact-on-level = à chaque niveau : { $what }
fact-on-death = en tombant : { $what }
fact-skips = perd { $percent } % des actions
fact-strays = { $percent } % des actions s’égarent
fact-fights = fait venir des ennemis
fact-becomes = se change en { $name }
fact-flees = quitte le combat
fact-equips = équipe { $name }
fact-unequips = ôte un équipement
fact-enchants = enchante un équipement : { $name }
fact-disenchants = dissipe « { $name } »
area-foes = tous les ennemis
compare-armor = Armure
compare-no-change = Aucun nombre ne change
compare-in-place = { $what }, à la place de { $names }.
about-chance = Chances de vaincre à coups simples, en pleine santé : { $whole },{ $tenths } %.
about-chance-now = Au point où en est ce combat : { $whole },{ $tenths } %.
fight-next = Prépare : { $name }.
foe-aims = { $name } va vous infliger { $damage } !
foe-aims-later = Dans { $count } coups : { $name }, pour { $damage }.
foe-later = Dans { $count } coups : { $name }.
foe-guards-up = En garde vers le haut.
foe-guards-down = En garde vers le bas.
foe-guards-left = En garde à gauche.
foe-guards-right = En garde à droite.
menu-gear = Équipement…
menu-explore = Explorer
menu-tidy = Entretenir
menu-tidy-detail = Tout réparer, et ranger le superflu
menu-make = Faire…
title-make = Que faire
menu-make-it = Le faire, de bout en bout
menu-fetch = Réunir ce qui manque
menu-pin = L’épingler
menu-unpin = Retirer l’épingle
pinned = { $name } :
step-make = Faire { $item }
menu-gone = Ce n’est plus possible.
menu-daily = Le monde du jour
menu-daily-detail = Le même pour tous, jusqu’à minuit UTC
chore-none = Rien n’en a besoin.
chore-lacks-nothing = Il ne manque rien.
chore-no-item = Vous ne savez pas encore où trouver { $item }.
chore-no-way = Personne à votre portée ne s’en chargerait.
chore-decision = Vous vous arrêtez, car la suite vous revient : { $step }.
hints-set = { $level ->
    [none] Aucun objectif n’est affiché. `objectif` le dit encore.
    [aim] Seul le but est affiché. `objectif` donne l’étape.
   *[step] La prochaine étape est affichée.
}
hints-fade = Désormais seul le but est affiché. `objectif` donne l’étape, et `conseils étape` la garde à l’écran.
hints-ask = Demander la prochaine étape
window-hints = Conseils
hints-none = Aucun
hints-aim = Le but
hints-step = L’étape suivante
control-tidy = Entretenir
ending-leaning = La partie est finie. Cette touche était déjà enfoncée : prenez-en une autre pour continuer.
summary-time = Temps de jeu : { $time }.
summary-made = Objets fabriqués, { $total } : { $names }.
summary-beaten = Ennemis vaincus, { $total } : { $names }.
summary-killer = Cause de la mort : { $name }.
summary-other-harm = un mal sans auteur
summary-blows = Les derniers coups : { $blows }.
summary-unused = Restait inutilisé : { $items }.
title-runs = Parties passées
runs-tally = Parties terminées : { $games }. Gagnées : { $wins }.
runs-fewest-turns = Le moins de tours
runs-quickest = La plus rapide
runs-deepest = La plus profonde
runs-seed = graine { $seed }
runs-assisted = assistée
runs-failed = Vos parties passées ne peuvent être conservées : { $cause }
menu-undo = Annuler
menu-restart = Recommencer la salle
menu-face = Se tourner…
menu-throw = Lancer { $item }
menu-throw-at = Lancer { $item } sur { $thing }
action-throw = Lancer
container-empty = C’est vide.
title-gear = Équipement
gear-none = Vous n’avez rien à équiper.
menu-equip = Équiper { $item }
menu-unequip = Ôter { $item }
action-equip = Équiper
action-unequip = Ôter
menu-target = Viser { $name }
menu-level-perk = Atout : { $name }
trade-left = { $item } (reste { $left })
trade-buy-back = Racheter { $item }
window-critical = critique !
ask-drop-key = Une serrure en a besoin, et ce qui est jeté est perdu pour de bon. Le jeter ?
window-difficulty = Difficulté
terminal-chat = `T` parler
terminal-pause = `P` pause
ask-leave-table = Les autres continueront sans vous. Partir ?
party-seat-range = Ce jeu se joue de { $fewest } à { $most }.
party-wrong-folder = L’hôte joue à « { $id } », qui ne se charge pas depuis { $folder } comme chez lui. `tomlquest check` en donne la raison.
showdown-last-standing = Il ne reste personne dans le parti adverse.
showdown-parity = Ils sont aussi nombreux que tous les autres.
showdown-score = Ils ont amassé assez à eux tous.
party-reaching = Connexion à { $address }…
