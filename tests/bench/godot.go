package main

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"strings"
)

// godotParts is the number of things in the Godot game. Each is six files.
const godotParts = 500

// godotRow checks scenes, resources, scripts, .uid files, images and .import files. The
// peer searches all but the images.
func godotRow(w *workshop) (ours, other job, err error) {
	const repeat = 4

	dir, err := w.folder("godot", func(dir string) error { return writeGodotGame(dir, godotParts) })
	ours = job{dir: dir, args: []string{w.contentc, "check"}, says: "No errors in 3,00", repeat: repeat}
	other = job{dir: dir, args: []string{"grep", "-r", "--exclude=*.png", "res://", "."}, says: "res://"}
	return ours, other, err
}

// writeGodotGame writes a Godot 4 project. Each of its parts is a scene, a resource, a
// script with its uid, and an image with its import settings.
func writeGodotGame(dir string, parts int) error {
	random := rand.New(rand.NewPCG(1, 1))
	name := func(i int) string { return fmt.Sprintf("parts/group_%d/part_%d", i/20, i) }
	uid := func(sort string, i int) string { return "uid://" + sort + strconv.FormatInt(int64(i), 9) + "a1b2c3d4" }
	external := func(id int, class, sort, ext string, i int) string {
		return fmt.Sprintf("[ext_resource type=%q uid=%q path=\"res://%s%s\" id=\"%d\"]\n", class, uid(sort, i), name(i), ext, id)
	}
	texts := map[string]string{
		"contentc.json": `{"format": 1, "engine": "godot"}`,
		"project.godot": fmt.Sprintf("config_version=5\n\n[application]\nrun/main_scene=\"res://%s.tscn\"\n", name(0)),
	}
	for i := range parts {
		other := func() int { return random.IntN(parts) }
		var scene, script strings.Builder
		fmt.Fprintf(&scene, "[gd_scene format=3 uid=%q]\n\n%s%s%s%s", uid("s", i), external(1, "Script", "g", ".gd", i),
			external(2, "Texture2D", "p", ".png", i), external(3, "Resource", "r", ".tres", other()), external(4, "PackedScene", "s", ".tscn", other()))
		for n := range 30 {
			fmt.Fprintf(&scene, godotNode, n, random.IntN(1000), random.IntN(1000), 1+n%4)
		}
		fmt.Fprintf(&script, "extends Node2D\n\nconst Next = preload(\"res://%s.tscn\")\n", name(other()))
		for n := range 20 {
			fmt.Fprintf(&script, godotFunction, n)
		}
		texts[name(i)+".tscn"], texts[name(i)+".gd"], texts[name(i)+".gd.uid"] = scene.String(), script.String(), uid("g", i)+"\n"
		texts[name(i)+".png"], texts[name(i)+".png.import"] = "", fmt.Sprintf(godotImport, uid("p", i), i, name(i))
		texts[name(i)+".tres"] = fmt.Sprintf(godotResource, uid("r", i), external(1, "Texture2D", "p", ".png", other()), i)
	}
	for name, text := range texts {
		name = filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
			return err
		}
		if err := os.WriteFile(name, []byte(text), 0o666); err != nil {
			return err
		}
	}
	return nil
}

const (
	godotNode = `
[node name="Piece%d" type="Sprite2D" parent="."]
modulate = Color(1, 0.5, 0.25, 1)
position = Vector2(%d, %d)
metadata/source = ExtResource("%d")
`
	godotFunction = `

# Moves the piece, and says so.
func _on_piece_%d_moved(delta: float) -> void:
	if position.x < 100 and visible:
		position += Vector2(delta * 2.5, 0)
		emit_signal("moved", name)
`
	godotResource = `[gd_resource type="AtlasTexture" format=3 uid=%q]

%s
[resource]
atlas = ExtResource("1")
region = Rect2(%d, 0, 16, 16)
`
	godotImport = `[remap]

importer="texture"
type="CompressedTexture2D"
uid=%q
path="res://.godot/imported/part_%d.png-0123456789abcdef0123456789abcdef.ctex"

[deps]

source_file="res://%s.png"
dest_files=["res://.godot/imported/part_%[2]d.png-0123456789abcdef0123456789abcdef.ctex"]

[params]

compress/mode=0
mipmaps/generate=false
process/fix_alpha_border=true
`
)
