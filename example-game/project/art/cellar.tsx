<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="cellar" tilewidth="16" tileheight="16" spacing="2" margin="1" tilecount="6" columns="6">
 <image source="cellar.png" width="108" height="18"/>
</tileset>
