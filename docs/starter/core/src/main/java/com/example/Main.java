package com.example;

import com.badlogic.gdx.*;
import com.badlogic.gdx.graphics.*;
import com.badlogic.gdx.maps.tiled.TiledMap;
import com.badlogic.gdx.maps.tiled.renderers.OrthogonalTiledMapRenderer;
import com.badlogic.gdx.math.MathUtils;
import com.badlogic.gdx.utils.ScreenUtils;
import com.badlogic.gdx.utils.viewport.FitViewport;
import dev.diorama.annotations.Each;
import dev.diorama.asset.AssetSource;
import dev.diorama.trait.AssetLookup;
import dev.diorama.core.*;
import dev.diorama.gdx.*;
import dev.diorama.hierarchy.WorldPose;
import dev.diorama.scene.*;
import dev.diorama.tiled.*;
import dev.diorama.world.World;

public class Main extends ApplicationAdapter {
    protected SceneManager scenes;
    private final AssetSource project;
    private final FitViewport viewport = new FitViewport(16, 9);
    private OrthogonalTiledMapRenderer tiles;
    private FadeRenderer fade;
    private SaveGames saves;

    public Main(AssetSource project) {
        this.project = project;
    }

    // docs:begin starter-create
    @Override
    public void create() {
        scenes = GdxAssets.builder(project).traits(GameTraits.ALL).importer(Tiled.MAPS).rememberChanges().build();
        scenes.systems().add((world, dt) -> MainLoops.walk(world, dt));
        scenes.systems().add((world, dt) -> MainLoops.enter(world, this));
        scenes.loadNow("hall");
        saves = scenes.saveGames(Gdx.files.local("saves").file().toPath());
        tiles = new OrthogonalTiledMapRenderer(new TiledMap(), 1 / 16f);
        fade = new FadeRenderer();
    }
    // docs:end starter-create

    @Each
    static void walk(PlayerView player, TransformRef pose, float dt) {
        float step = player.speed() * dt;
        pose.x(MathUtils.clamp(pose.x() + step * axis(Input.Keys.LEFT, Input.Keys.RIGHT), 0.5f, 15.5f));
        pose.y(MathUtils.clamp(pose.y() + step * axis(Input.Keys.DOWN, Input.Keys.UP), 1, 6.5f));
    }

    private static int axis(int less, int more) {
        return (Gdx.input.isKeyPressed(more) ? 1 : 0) - (Gdx.input.isKeyPressed(less) ? 1 : 0);
    }

    @Each
    void enter(DoorView door, TiledObjectView area, WorldPose corner, World world) {
        long player = world.findSingleton(Game.Player.class);
        if (player == World.NONE || scenes.overlay().isTransitioning()) return;
        float right = TransformView.of(world, player).x() - corner.x();
        float below = corner.y() - TransformView.of(world, player).y();
        if (right >= 0 && right <= area.width() && below >= 0 && below <= area.height()) {
            String arrival = door.arrival();
            scenes.switchTo(door.level(), Fade.black(), LoadOptions.defaults().onArrival(
                    level -> world.set(player, world.get(scenes.graph().findByName(arrival), Transform.class))));
        }
    }

    // docs:begin starter-render
    @Override
    public void render() {
        if (Gdx.input.isKeyJustPressed(Input.Keys.F5)) saves.save("quick");
        if (Gdx.input.isKeyJustPressed(Input.Keys.F9)) saves.load("quick");
        scenes.update(Gdx.graphics.getDeltaTime());
        ScreenUtils.clear(Color.BLACK);
        viewport.update(Gdx.graphics.getWidth(), Gdx.graphics.getHeight(), true);
        tiles.setView((OrthographicCamera) viewport.getCamera());
        MainLoops.drawMap(scenes.world(), this, scenes.assets().lookup(GdxAssets.TILED_MAP));
        MainLoops.drawPlayer(scenes.world(), this, scenes.assets().lookup(GdxAssets.TEXTURE));
        fade.draw(scenes.overlay());
    }

    @Each
    void drawMap(TiledLevelView level, AssetLookup<TiledMap> maps) {
        if (level.map(maps) == null) return;
        tiles.setMap(level.map(maps));
        tiles.render();
    }
    // docs:end starter-render

    @Each
    void drawPlayer(PlayerView player, WorldPose pose, AssetLookup<Texture> textures) {
        if (player.picture(textures) == null) return;
        tiles.getBatch().begin();
        tiles.getBatch().draw(player.picture(textures), pose.x() - 0.5f, pose.y() - 0.25f, 1, 1.25f);
        tiles.getBatch().end();
    }

    @Override
    public void dispose() {
        scenes.close();
        tiles.dispose();
        fade.dispose();
    }
}
