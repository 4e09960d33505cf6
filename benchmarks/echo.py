"""The peer: a discord.py bot that only echoes."""

import os

import discord
from discord.http import Route

Route.BASE = os.environ["DISCORD_API_BASE"]
client = discord.AutoShardedClient(intents=discord.Intents(guilds=True))
tree = discord.app_commands.CommandTree(client)


@tree.command()
async def roll(interaction: discord.Interaction, dice: str):
    await interaction.response.send_message(dice)


client.run(os.environ["DISCORD_TOKEN"], log_handler=None)
