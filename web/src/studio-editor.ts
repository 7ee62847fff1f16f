// The studio's editor.

import { find } from "./page/dom";
import { Desk } from "./studio/desk";

void new Desk(find("#studio_desk")).start();
