package dev.diorama.playthrough;

import dev.diorama.core.Persistent;
import dev.diorama.scene.Placement;
import dev.diorama.scene.Snapshot;
import dev.diorama.testgame.Aim;
import dev.diorama.testgame.AimRef;
import dev.diorama.testgame.AimView;
import dev.diorama.testgame.Chase;
import dev.diorama.testgame.Health;
import dev.diorama.testgame.Route;
import dev.diorama.testgame.RouteRef;
import dev.diorama.testgame.RouteView;
import dev.diorama.world.World;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;

/** Makes random moves, each in the game and in the model. Only the seed and the model decide which. */
final class Player {
    final Model model = new Model();
    final List<String> moves = new ArrayList<>();

    private final Install install;
    private final Random random;
    private byte[] checkpoint;
    private Model atCheckpoint;
    private int made;

    Player(Install install, long seed) {
        this.install = install;
        this.random = new Random(seed);
        goTo("town");
    }

    private long handle(Thing thing) {
        return thing == null ? World.NONE : install.world.findByGuid(thing.guid);
    }

    private <T> T anyOf(Collection<T> items) {
        return List.copyOf(items).get(random.nextInt(items.size()));
    }

    private void note(Object... words) {
        moves.add(Arrays.stream(words)
                .map(word -> word instanceof Thing thing ? thing.guid : String.valueOf(word))
                .collect(Collectors.joining(" ")));
    }

    /** Each move is one call, so that a save which it sets off holds all of it. */
    void move() {
        if (model.world.isEmpty()) {
            spawn(null);
            return;
        }
        Thing one = anyOf(model.world.values());
        Thing other = anyOf(model.world.values());
        List<Thing> carried =
                model.world.values().stream().filter(model::isCarried).toList();
        switch (random.nextInt(22)) {
            case 0 -> spawn(random.nextBoolean() ? one : null);
            case 1 -> instantiate(one);
            case 2 -> destroy(one);
            case 3 -> hurt(one);
            case 4 -> aim(one, other);
            case 5, 6 -> reroute(one, other);
            case 7 -> setParent(one, random.nextBoolean() ? other : null);
            case 8, 9, 10 -> setParent(one, carried.isEmpty() ? null : anyOf(carried));
            case 11, 12 -> setParent(carried.isEmpty() ? one : anyOf(carried), random.nextBoolean() ? other : null);
            case 13 -> moveToScene(one, anyOf(model.loaded));
            case 14 -> togglePersistent(carried.isEmpty() || random.nextBoolean() ? one : anyOf(carried));
            case 15, 16 -> goTo(anyOf(Realm.LEVELS));
            case 17 -> walkTo(random.nextInt(4) == 0 ? "" : anyOf(Realm.CELLS));
            case 18 -> toggleHud();
            case 19 -> reorderOrSwitch(one);
            default -> takeOrApplyCheckpoint();
        }
    }

    private void spawn(Thing parent) {
        Thing thing = new Thing("made" + made++, parent == null ? model.level : parent.scene, model.nextAge());
        thing.parent = parent == null ? "" : parent.guid;
        note("spawn", thing, "under", parent);
        model.add(List.of(thing));
        install.world.spawnChild(handle(parent), entity -> {
            install.world.setGuid(entity, thing.guid);
            List.of(Health.class, Aim.class, Route.class).forEach(trait -> install.world.add(entity, trait));
        });
    }

    private void instantiate(Thing parent) {
        List<Thing> knight = Realm.knight("knight" + made++, parent.scene, model.nextAge());
        knight.get(0).parent = parent.guid;
        note("instantiate", knight.get(0), "under", parent);
        model.add(knight);
        install.knight.instantiate(Placement.asAuthored()
                .under(handle(parent))
                .initialisedBy(root -> install.world.setGuid(root, knight.get(0).guid)));
    }

    private void destroy(Thing thing) {
        note("destroy", thing);
        model.destroy(thing);
        install.world.destroy(handle(thing));
    }

    private void hurt(Thing thing) {
        thing.health = 9 + random.nextInt(3);
        note("hurt", thing);
        install.world.set(handle(thing), new Health(thing.health));
    }

    /** At another thing, or at whatever that aims at, loaded or not. */
    private void aim(Thing thing, Thing other) {
        boolean copies = random.nextBoolean();
        String guid = copies ? other.aim : other.guid;
        long target = copies ? AimView.of(install.world, handle(other)).targetId() : handle(other);
        boolean chases = random.nextBoolean();
        note(chases ? "chase" : "aim", thing, guid);
        if (chases) {
            thing.prey = guid;
            install.world.set(handle(thing), new Chase(target, 1));
        } else {
            thing.aim = guid;
            AimRef.of(install.world, handle(thing)).targetId(target);
        }
    }

    /** Gives a thing another's stops, with one more, one fewer and in a new order. */
    private void reroute(Thing thing, Thing other) {
        List<String> guids = new ArrayList<>(other.route);
        List<Route.Stop> stops =
                new ArrayList<>(RouteView.of(install.world, handle(other)).stops());
        guids.add(other.guid);
        stops.add(new Route.Stop(handle(other), 0));
        long order = random.nextLong();
        Collections.shuffle(guids, new Random(order));
        Collections.shuffle(stops, new Random(order));
        int first = guids.size() > 2 ? 1 : 0;
        thing.route = List.copyOf(guids.subList(first, guids.size()));
        note("reroute", thing, thing.route);
        RouteRef.of(install.world, handle(thing)).stops(stops.subList(first, stops.size()));
    }

    private void setParent(Thing child, Thing parent) {
        if (parent == null
                || (!child.persistent
                        && !model.subtree(child).contains(parent)
                        && (child.scene.equals(parent.scene) || model.isCarried(child) || model.isCarried(parent)))) {
            note("put", child, "under", parent);
            model.setParent(child, parent);
            install.scenes.graph().setParent(handle(child), handle(parent));
        }
    }

    private void moveToScene(Thing thing, String scene) {
        if (!thing.scene.equals(scene)) {
            note("move", thing, "to", scene);
            model.setParent(thing, null);
            model.handOver(thing, scene);
            install.scenes.moveToScene(handle(thing), install.scenes.scene(install.nameOf(scene)));
        }
    }

    private void togglePersistent(Thing thing) {
        if (thing.parent.isEmpty()) {
            thing.persistent = !thing.persistent;
            note("persistent", thing, thing.persistent);
            model.settle(thing);
            if (thing.persistent) {
                install.scenes.markPersistent(handle(thing));
            } else {
                install.world.remove(handle(thing), Persistent.class);
            }
        }
    }

    void goTo(String level) {
        if (!level.equals(model.level)) {
            note("enter", level);
            model.enter(level);
            install.enter(level);
        }
    }

    void walkTo(String cell) {
        note("walk to", cell);
        install.near = cell;
    }

    void toggleHud() {
        note("toggle the hud");
        if (model.loaded.contains("hud")) {
            model.unload("hud");
            install.scenes.await(install.scenes.unload(install.nameOf("hud")));
        } else {
            model.load("hud");
            install.scenes.await(install.scenes.loadAdditive(install.nameOf("hud")));
        }
    }

    private void reorderOrSwitch(Thing thing) {
        if (thing.parent.isEmpty() || random.nextBoolean()) {
            thing.active = !thing.active;
            note("switch", thing);
            install.world.setActive(handle(thing), thing.active);
            return;
        }
        List<Thing> siblings = model.children(model.world.get(thing.parent));
        int index = random.nextInt(siblings.size());
        siblings.remove(thing);
        siblings.add(index, thing);
        siblings.forEach(sibling -> sibling.sortOrder = siblings.indexOf(sibling));
        note("reorder", thing, index);
        install.scenes.graph().setSiblingIndex(handle(thing), index);
    }

    private void takeOrApplyCheckpoint() {
        if (checkpoint == null || random.nextInt(3) == 0) {
            note("checkpoint");
            atCheckpoint = model.copy();
            checkpoint = install.scenes.snapshots().take().toJson();
        } else if (Realm.FORGETFUL.stream()
                .allMatch(scene -> model.loaded.contains(scene) == atCheckpoint.loaded.contains(scene))) {
            // Across those, a snapshot's entities would be there on their own, which has its own test.
            note("apply");
            model.rewind(atCheckpoint);
            install.scenes.snapshots().apply(Snapshot.fromJson("checkpoint", checkpoint));
        }
    }

    /** Lets streaming catch up. */
    void waitAMoment() {
        Realm.CELLS.stream().filter(cell -> !cell.equals(install.near)).forEach(model::unload);
        if (!install.near.isEmpty()) {
            model.load(install.near);
        }
        install.runFrames();
    }
}
