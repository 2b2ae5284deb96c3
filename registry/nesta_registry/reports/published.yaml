# Published figures, and how to tell the games that they were measured on.

# The splits of TextWorld Commonsense, by `published.digest_of` their games' digests.
# `valid` is the papers' IN split and `test` is OUT.
twc:
  easy/valid: ed27c2a761a15958
  easy/test: ccb81928f0e4ae28
  medium/valid: 931ec1e86652e17b
  medium/test: 5e98fb695373499b
  hard/valid: 69e21ee5c1344b7f
  hard/test: ed0d5764d8c0cf2d

# ALFWorld's splits, by `published.digest_of` their trials' ids.
alfworld:
  alfworld/valid_unseen: "1da079c181bf5fc1"

# Each list is: score, its ±, steps, their ±. A key is a split, or a split and a task type.
tables:
  nesta:
    title: NESTA, Tables 1 and 2
    max_steps: 50
    note: >-
      The baselines' medium steps are swapped between IN and OUT against BiKE's table, and the human easy steps
      are below these games' optimum.
    rows:
      "Text":
        easy/valid: [0.88, 0.04, 23.83, 2.16]
        easy/test: [0.78, 0.02, 29.90, 2.92]
        medium/valid: [0.60, 0.02, 44.08, 0.93]
        medium/test: [0.55, 0.01, 45.90, 0.22]
        hard/valid: [0.30, 0.02, 49.84, 0.38]
        hard/test: [0.20, 0.02, 50.00, 0.00]
      "Text+CS":
        easy/valid: [0.89, 0.06, 20.59, 5.01]
        easy/test: [0.78, 0.07, 27.74, 4.46]
        medium/valid: [0.62, 0.03, 42.61, 0.65]
        medium/test: [0.58, 0.01, 44.89, 1.52]
        hard/valid: [0.32, 0.04, 48.45, 1.13]
        hard/test: [0.19, 0.03, 50.00, 0.00]
      "KG-A2C":
        easy/valid: [0.86, 0.06, 22.10, 2.91]
        easy/test: [0.80, 0.07, 28.34, 3.63]
        medium/valid: [0.62, 0.03, 41.61, 0.37]
        medium/test: [0.59, 0.01, 43.05, 2.52]
        hard/valid: [0.32, 0.00, 48.00, 0.61]
        hard/test: [0.21, 0.00, 50.00, 0.00]
      "BiKE":
        easy/valid: [0.94, 0.02, 18.27, 1.13]
        easy/test: [0.83, 0.01, 25.59, 1.92]
        medium/valid: [0.64, 0.02, 39.34, 0.72]
        medium/test: [0.61, 0.01, 41.01, 1.61]
        hard/valid: [0.34, 0.02, 47.19, 0.64]
        hard/test: [0.23, 0.02, 50.00, 0.00]
      "BiKE + CBR":
        easy/valid: [0.95, 0.04, 15.72, 1.15]
        easy/test: [0.93, 0.03, 17.15, 1.45]
        medium/valid: [0.67, 0.03, 35.24, 1.22]
        medium/test: [0.67, 0.03, 35.45, 1.40]
        hard/valid: [0.42, 0.04, 45.21, 0.87]
        hard/test: [0.40, 0.03, 45.91, 1.32]
      "NESTA":
        easy/valid: [1.00, 0.00, 2.40, 0.00]
        easy/test: [1.00, 0.00, 2.40, 0.00]
        medium/valid: [0.80, 0.04, 31.44, 2.08]
        medium/test: [1.00, 0.00, 5.56, 0.53]
        hard/valid: [0.85, 0.05, 42.68, 6.01]
        hard/test: [0.94, 0.04, 38.88, 3.24]
      "NESTA + OR":
        easy/valid: [1.00, 0.00, 3.44, 2.08]
        easy/test: [1.00, 0.00, 3.28, 1.76]
        medium/valid: [0.98, 0.03, 11.76, 1.78]
        medium/test: [1.00, 0.00, 3.60, 0.00]
        hard/valid: [0.85, 0.09, 35.84, 7.88]
        hard/test: [0.91, 0.05, 31.40, 6.38]
      "Human":
        easy/valid: [1.00, 0.00, 2.12, 0.00]
        easy/test: [1.00, 0.00, 2.24, 0.00]
        medium/valid: [1.00, 0.00, 5.33, 0.00]
        medium/test: [1.00, 0.00, 4.40, 0.00]
        hard/valid: [1.00, 0.00, 15.00, 0.00]
        hard/test: [1.00, 0.00, 17.67, 0.00]
  nesta-pruning:
    title: NESTA, Table 3
    max_steps: 50
    note: AP is action pruning.
    rows:
      "TWCAgent":
        hard/valid: [0.49, 0.04, 47.77, 1.50]
        hard/test: [0.21, 0.05, 50.00, 0.00]
      "TWCAgent + AP":
        hard/valid: [0.61, 0.03, 47.14, 0.85]
        hard/test: [0.37, 0.02, 50.00, 0.00]
      "NESTA":
        hard/valid: [0.77, 0.08, 43.44, 4.67]
        hard/test: [0.60, 0.15, 47.52, 2.34]
      "NESTA + AP":
        hard/valid: [0.85, 0.09, 35.84, 7.88]
        hard/test: [0.91, 0.05, 31.40, 6.38]
  bike:
    title: BiKE, Table 1
    max_steps: 50
    note: >-
      The paper describes larger medium and hard levels than the published games have, and its medium steps are
      swapped between IN and OUT against NESTA's tables.
    rows:
      "Text":
        easy/valid: [0.88, 0.04, 23.83, 2.16]
        easy/test: [0.78, 0.02, 29.90, 2.92]
        medium/valid: [0.60, 0.02, 45.90, 0.22]
        medium/test: [0.55, 0.01, 44.08, 0.93]
        hard/valid: [0.30, 0.02, 49.84, 0.38]
        hard/test: [0.20, 0.02, 50.00, 0.00]
      "DRRN":
        easy/valid: [0.82, 0.06, 22.08, 4.17]
        easy/test: [0.76, 0.05, 29.71, 1.81]
        medium/valid: [0.59, 0.02, 45.18, 1.19]
        medium/test: [0.56, 0.02, 44.04, 1.64]
        hard/valid: [0.29, 0.01, 49.82, 0.61]
        hard/test: [0.21, 0.02, 50.00, 0.00]
      "+Commonsense (TWC)":
        easy/valid: [0.89, 0.06, 20.59, 5.01]
        easy/test: [0.78, 0.07, 27.74, 4.46]
        medium/valid: [0.62, 0.03, 44.89, 1.52]
        medium/test: [0.58, 0.01, 42.61, 0.65]
        hard/valid: [0.32, 0.04, 48.45, 1.13]
        hard/test: [0.19, 0.03, 50.00, 0.00]
      "+State (KG-A2C)":
        easy/valid: [0.86, 0.06, 22.10, 2.91]
        easy/test: [0.80, 0.07, 28.34, 3.63]
        medium/valid: [0.62, 0.03, 43.05, 2.52]
        medium/test: [0.59, 0.01, 41.61, 0.37]
        hard/valid: [0.32, 0.00, 48.00, 0.61]
        hard/test: [0.21, 0.00, 50.00, 0.00]
      "+State + Commonsense (BiKE)":
        easy/valid: [0.94, 0.02, 18.27, 1.13]
        easy/test: [0.83, 0.01, 25.59, 1.92]
        medium/valid: [0.64, 0.02, 41.01, 1.61]
        medium/test: [0.61, 0.01, 39.34, 0.72]
        hard/valid: [0.34, 0.02, 47.19, 0.64]
        hard/test: [0.23, 0.02, 50.00, 0.00]
  alfworld:
    title: ALFWorld
    max_steps: 50
    note: >-
      The score is the share of games won. Our agents choose among the admissible commands; ReAct is believed
      not to see them, and for the others it is not confirmed. The rows of BUTLER and of ReAct with PaLM are
      second hand, from copies of Table 3 in Yao et al. (2023). LLM-DP's is from its authors' notebook.
    rows:
      "BUTLER (imitates an expert; best of 8)":
        alfworld/valid_unseen: [0.37]
        alfworld/valid_unseen/pick_and_place_simple: [0.46]
        alfworld/valid_unseen/pick_clean_then_place_in_recep: [0.39]
        alfworld/valid_unseen/pick_heat_then_place_in_recep: [0.74]
        alfworld/valid_unseen/pick_cool_then_place_in_recep: [1.00]
        alfworld/valid_unseen/look_at_obj_in_light: [0.22]
        alfworld/valid_unseen/pick_two_obj_and_place: [0.24]
      "ReAct (PaLM-540B, 2 examples; mean of 6)":
        alfworld/valid_unseen: [0.57]
        alfworld/valid_unseen/pick_and_place_simple: [0.65]
        alfworld/valid_unseen/pick_clean_then_place_in_recep: [0.39]
        alfworld/valid_unseen/pick_heat_then_place_in_recep: [0.83]
        alfworld/valid_unseen/pick_cool_then_place_in_recep: [0.76]
        alfworld/valid_unseen/look_at_obj_in_light: [0.55]
        alfworld/valid_unseen/pick_two_obj_and_place: [0.24]
      "ReAct (PaLM-540B, 2 examples; best of 6)":
        alfworld/valid_unseen: [0.71]
        alfworld/valid_unseen/pick_and_place_simple: [0.92]
        alfworld/valid_unseen/pick_clean_then_place_in_recep: [0.58]
        alfworld/valid_unseen/pick_heat_then_place_in_recep: [0.96]
        alfworld/valid_unseen/pick_cool_then_place_in_recep: [0.86]
        alfworld/valid_unseen/look_at_obj_in_light: [0.78]
        alfworld/valid_unseen/pick_two_obj_and_place: [0.41]
      "ReAct (davinci-002, 2 examples)":
        alfworld/valid_unseen: [0.78]
      "LLM-DP (an LLM, given the PDDL domain)":
        alfworld/valid_unseen: [0.97, null, 12.5]
      "AutoManual (GPT-4-turbo, 1 demonstration)":
        alfworld/valid_unseen: [0.974]
      "WALL-E (an LLM with learned rules)":
        alfworld/valid_unseen: [0.98]
  express:
    title: TextWorldExpress, Wang et al. (2023)
    max_steps: 50
    games_per_task: 100
    options: {level: hard, parameters: null, seed: null}
    note: >-
      T5 is cloned from 100 gold paths of each game. Its modules are a calculator, a route finder and a sorter,
      and calls to them are not counted as steps. The paper's mapreader is the one with random maps. The row
      with modules is from the authors' result files, and the other two are second hand.
    rows:
      "DRRN (reward alone)":
        express/test/arithmetic: [0.17]
        express/test/mapreader: [0.02]
        express/test/sorting: [0.03]
      "T5 (100 demonstrations)":
        express/test/arithmetic: [0.56]
        express/test/mapreader: [0.71]
        express/test/sorting: [0.72]
      "T5 with modules (100 demonstrations)":
        express/test/arithmetic: [1.00, null, 5.00]
        express/test/mapreader: [1.00, null, 10.16]
        express/test/sorting: [0.98, null, 8.10]
  scienceworld:
    title: ScienceWorld
    tasks: 30
    options: {simplifications: easy}
    note: >-
      These are means over the 30 tasks, divided by 100, so compare them with our mean over tasks. All are second
      hand, and DRRN's is approximate. SwiftSage's scripts use the simplification easy and some of the test
      variations. They keep the score from before a failure, where ours count a failure as 0.
    rows:
      "DRRN (reward alone)":
        scienceworld/test: [0.17]
      "ReAct (an LLM, with examples)":
        scienceworld/test: [0.364]
      "Reflexion (an LLM, with examples)":
        scienceworld/test: [0.453]
      "SwiftSage (GPT-4, and T5 cloned from gold paths)":
        scienceworld/test: [0.847]
