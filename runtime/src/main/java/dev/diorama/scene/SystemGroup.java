package dev.diorama.scene;

import dev.diorama.internal.read.ProjectContext;
import dev.diorama.internal.scenes.LoadedScene;
import dev.diorama.internal.scenes.SceneList;
import dev.diorama.internal.scenes.SceneName;
import dev.diorama.internal.scenes.Stopwatch;
import dev.diorama.world.Subscription;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Systems that run together, in the order that they were added. */
public final class SystemGroup {
    private static final class Member {
        final String name;
        final GameSystem system;
        final @Nullable SceneName scene;
        boolean cancelled;

        Member(String name, GameSystem system, @Nullable SceneName scene) {
            this.name = name;
            this.system = system;
            this.scene = scene;
        }
    }

    final String name;
    /** Seconds that a fixed group has yet to run for. */
    double backlog;

    private final ProjectContext project;
    private final SceneList sceneList;
    private final List<Stopwatch> stopwatches;
    private Member[] members = {};
    private float step;
    private int mostSteps;
    private boolean runsWhilePaused;

    SystemGroup(ProjectContext project, SceneList sceneList, String name, List<Stopwatch> stopwatches) {
        this.stopwatches = stopwatches;
        this.project = project;
        this.sceneList = sceneList;
        this.name = name;
    }

    /**
     * Runs the group in whole steps of this length, as often as the frame's time allows. Time that would take more than
     * {@code mostStepsPerFrame} is dropped, so a slow frame cannot make the next slower.
     */
    public SystemGroup fixedStep(float seconds, int mostStepsPerFrame) {
        if (!(seconds > 0) || mostStepsPerFrame < 1) {
            throw new IllegalArgumentException("A fixed step needs a positive length and at least one step a frame.");
        }
        step = seconds;
        mostSteps = mostStepsPerFrame;
        return this;
    }

    /** Runs the group on real time, which neither a pause nor {@code timeScale} touches: for menus and drawing. */
    public SystemGroup runWhilePaused() {
        runsWhilePaused = true;
        return this;
    }

    /** Adds a system. */
    public Subscription add(GameSystem system) {
        return add(caller(), system);
    }

    /** Adds a system, with a name for a {@link Systems#profile}. */
    public Subscription add(String name, GameSystem system) {
        return add(new Member(name, system, null));
    }

    /** A lambda has no name of its own, so it goes by the line that adds it. */
    private static String caller() {
        for (StackTraceElement frame : new Throwable().getStackTrace()) {
            String type = frame.getClassName();
            if (!type.equals(SystemGroup.class.getName()) && !type.equals(Systems.class.getName())) {
                return frame.getFileName() + ":" + frame.getLineNumber();
            }
        }
        return "";
    }

    /** Adds a system that runs only while a scene, named as for a load, is active. It follows the scene's guid. */
    public Subscription addFor(String scene, GameSystem system) {
        return add(new Member(caller(), system, new SceneName(project, sceneList, scene)));
    }

    private Subscription add(Member member) {
        members = Arrays.copyOf(members, members.length + 1);
        members[members.length - 1] = member;
        return () -> {
            member.cancelled = true;
            members = Arrays.stream(members).filter(each -> !each.cancelled).toArray(Member[]::new);
        };
    }

    /** How far, from 0 up to 1, time has come from a fixed group's last step to its next. Draw that far between them. */
    public float interpolation() {
        return step == 0 ? 0 : Math.min((float) (backlog / step), Math.nextDown(1f));
    }

    void run(float realSeconds, float gameSeconds, boolean paused) {
        if (paused && !runsWhilePaused) {
            return;
        }
        float seconds = runsWhilePaused ? realSeconds : gameSeconds;
        if (step == 0) {
            runOnce(seconds);
            return;
        }
        backlog += Math.max(0, seconds);
        for (int done = 0; done < mostSteps && backlog >= step; done++) {
            backlog -= step;
            runOnce(step);
        }
        backlog %= step;
    }

    private void runOnce(float seconds) {
        for (Member member : members) {
            if (!member.cancelled && isAwake(member.scene)) {
                boolean isTimed = !stopwatches.isEmpty();
                long start = isTimed ? System.nanoTime() : 0;
                member.system.run(sceneList.world, seconds);
                sceneList.world.runDeferred();
                if (isTimed) {
                    long nanos = System.nanoTime() - start;
                    stopwatches.forEach(watch -> watch.add(member, name, member.name, nanos));
                }
            }
        }
    }

    private static boolean isAwake(@Nullable SceneName name) {
        LoadedScene scene = name == null ? null : name.find();
        return name == null || (scene != null && scene.state == Scene.State.ACTIVE);
    }
}
